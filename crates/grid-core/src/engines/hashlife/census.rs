//! Counts a tree's cells by pixel, without looking inside a square that fits in one.

use foldhash::HashMap;

use super::store::LEAF_LEVEL;
use super::table::Id;
use super::tree::{Root, Tree};
use crate::engines::density::Census;

type Populations = HashMap<Id, f64>;

impl Tree {
    pub(in crate::engines) fn take_census(&self, census: &mut Census) {
        let corner = -1 << (self.root.level - 1);
        self.count_quarters(self.root, (corner, corner), census, &mut Populations::default());
    }

    fn count_quarters(
        &self,
        square: Root,
        (x, y): (i128, i128),
        census: &mut Census,
        known: &mut Populations,
    ) {
        let level = square.level - 1;
        for (place, id) in (0..).zip(self.store.quarters(square.id)) {
            let corner = (x + ((place % 2) << level), y + ((place / 2) << level));
            if id == 0 || !census.window.overlaps(corner, 1 << level) {
                continue;
            }
            if level <= census.window.scale() {
                census.add(corner, self.population_of(Root { id, level }, known));
            } else if level == LEAF_LEVEL {
                let leaf = self.store.leaf(id);
                (0..32).for_each(|y| {
                    census.add_word((corner.0, corner.1 + y as i128), leaf.row(y).into())
                });
            } else {
                self.count_quarters(Root { id, level }, corner, census, known);
            }
        }
    }

    fn population_of(&self, Root { id, level }: Root, known: &mut Populations) -> f64 {
        if id == 0 || level == LEAF_LEVEL {
            return self.store.leaf(id).population().into();
        }
        if let Some(&population) = known.get(&id) {
            return population;
        }
        let quarters = self.store.quarters(id).into_iter();
        let population =
            quarters.map(|id| self.population_of(Root { id, level: level - 1 }, known)).sum();
        known.insert(id, population);
        population
    }
}
