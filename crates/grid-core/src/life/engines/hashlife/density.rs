//! Counts a tree's cells by pixel, without looking inside a square that fits in one.

use super::store::LEAF_LEVEL;
use super::subtree::Subtree;
use super::totals::Totals;
use super::tree::Tree;
use crate::life::engines::window::PixelCounts;

impl Tree {
    #[inline]
    pub(in crate::life::engines) fn count_by_pixel(&self, counts: &mut PixelCounts) {
        let corner = -1 << (self.root.level - 1);
        let mut populations = Totals::of_cells(&self.store);
        self.count_quarters(self.root, (corner, corner), counts, &mut populations);
    }

    #[inline]
    fn count_quarters(
        &self,
        square: Subtree,
        (x, y): (i128, i128),
        counts: &mut PixelCounts,
        populations: &mut Totals,
    ) {
        let level = square.level - 1;
        for (place, id) in (0..).zip(self.store.quarters(square.id)) {
            let corner = (x + ((place % 2) << level), y + ((place / 2) << level));
            if id == 0 || !counts.window.overlaps(corner, 1 << level) {
                continue;
            }
            let fits_in_pixel = level <= counts.window.scale();
            let quarter = Subtree { id, level };
            match (level, fits_in_pixel) {
                (LEAF_LEVEL, true) => counts.add(corner, self.store.leaf(id).population().into()),
                (LEAF_LEVEL, false) => {
                    let leaf = self.store.leaf(id);
                    for y in 0..32 {
                        counts.add_word((corner.0, corner.1 + y as i128), leaf.row(y).into());
                    }
                }
                (_, true) => counts.add(corner, populations.total(quarter) as f64),
                (_, false) => self.count_quarters(quarter, corner, counts, populations),
            }
        }
    }
}
