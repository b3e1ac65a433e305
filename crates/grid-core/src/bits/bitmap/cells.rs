//! Finds the cells that are set, a word at a time.

use std::borrow::Borrow;

use super::Bitmap;
use crate::geometry::{Bounds, Point};

impl Bitmap {
    /// The cells that are set, in reading order.
    ///
    /// ```
    /// use grid_core::{Point, text};
    ///
    /// assert!(text::picture(".#\n#.")?.cells().eq([Point::new(1, 0), Point::new(0, 1)]));
    /// # Ok::<(), text::ParseError>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        Self::cells_of(self)
    }

    /// [`cells`](Self::cells), for a bitmap that is borrowed or owned.
    pub(crate) fn cells_of(bitmap: impl Borrow<Self>) -> impl Iterator<Item = Point> {
        let (mut word, mut y, mut bits) = (0, 0, bitmap.borrow().row(0)[0]);
        std::iter::from_fn(move || {
            let bitmap = bitmap.borrow();
            while bits == 0 {
                (word, y) = if word + 1 < bitmap.stride { (word + 1, y) } else { (0, y + 1) };
                bits = (y < bitmap.height).then(|| bitmap.row(y)[word])?;
            }
            let x = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Point::new(x as i64, y as i64))
        })
    }

    /// Calls `visit` with the first cell and the bits of each word that has a cell set.
    pub(crate) fn for_each_word(&self, mut visit: impl FnMut(Point, u64)) {
        for y in 0..self.height {
            for (column, &bits) in self.row(y).iter().enumerate().filter(|(_, bits)| **bits != 0) {
                visit(Point::new(64 * column as i64, y as i64), bits);
            }
        }
    }

    /// The smallest rectangle around the set cells, if the top left cell stands at `corner`.
    pub(crate) fn bounds_from(&self, corner: Point) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        self.for_each_word(|start, bits| {
            let [min, max] = [bits.trailing_zeros(), bits.ilog2()]
                .map(|x| corner + start + Point::new(x.into(), 0));
            all = Some(all.into_iter().fold(Bounds { min, max }, Bounds::union));
        });
        all
    }

    /// Sets the cells from `start` on that are set in `bits`, all of which must lie inside.
    pub(crate) fn insert_word(&mut self, start: Point, bits: u64) {
        let skipped = bits.trailing_zeros();
        let (x, bits) = ((start.x + i64::from(skipped)) as usize, bits >> skipped);
        let index = 1 + (start.y as usize + 1) * self.stride + x / 64;
        let wide = u128::from(bits) << (x % 64);
        self.words[index] |= wide as u64;
        self.words[index + 1] |= (wide >> 64) as u64;
    }
}
