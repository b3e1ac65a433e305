//! Finds the cells that are set, a word at a time.

use std::borrow::Borrow;

use super::Bitmap;
use crate::geometry::Point;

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

    /// The first cell and the bits of each word that has a cell set.
    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        (0..self.height).flat_map(move |y| {
            let words = self.row(y).iter().enumerate().filter(|(_, bits)| **bits != 0);
            words.map(move |(column, &bits)| (Point::new(64 * column as i64, y as i64), bits))
        })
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
