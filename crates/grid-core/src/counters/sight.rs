//! Lines of sight, followed for a whole row at once.

use itertools::iproduct;

use super::CounterGrid;
use crate::Bitmap;

impl Bitmap {
    /// For each cell, in how many of the eight directions it sees a set cell. A line of sight
    /// ends at the first cell that is set here or in `obstacles`. Panics if the sizes differ.
    ///
    /// ```
    /// use grid_core::{Point, text};
    ///
    /// let (lamps, walls) = (text::picture("#.....#")?, text::picture("....#..")?);
    /// assert_eq!(lamps.sight_counts(&walls).get(Point::new(2, 0)), 1);
    /// assert_eq!(lamps.sight_counts(&walls).get(Point::new(4, 0)), 2);
    /// # Ok::<(), text::ParseError>(())
    /// ```
    pub fn sight_counts(&self, obstacles: &Bitmap) -> CounterGrid {
        let clear = !obstacles.clone();
        self.assert_same_size(&clear);
        let mut counts = CounterGrid::zeros_like(self);
        let mut seen = self.blank_like();
        for (downwards, drift) in iproduct!([true, false], [-1, 0, 1]) {
            self.shine_across_rows(&clear, downwards, drift, &mut seen);
            counts.increment(&seen);
        }
        self.shine_along_rows::<true>(&clear, &mut seen);
        counts.increment(&seen);
        self.shine_along_rows::<false>(&clear, &mut seen);
        counts.increment(&seen);
        counts
    }

    /// Marks the cells lit by rays that move one row, and `drift` columns, at a time.
    fn shine_across_rows(&self, clear: &Bitmap, downwards: bool, drift: i8, seen: &mut Bitmap) {
        // The rays that leave the previous row, with a spare word at each end.
        let mut rays = vec![0_u64; self.stride() + 2];
        for step in 0..self.height() {
            let y = if downwards { step } else { self.height() - 1 - step };
            let lit = seen.row_mut(y);
            for (lit, rays) in lit.iter_mut().zip(rays.windows(3)) {
                *lit = match drift {
                    1 => rays[1] << 1 | rays[0] >> 63,
                    -1 => rays[1] >> 1 | rays[2] << 63,
                    _ => rays[1],
                };
            }
            for (ray, lit, source, clear) in
                itertools::izip!(&mut rays[1..], &*lit, self.row(y), clear.row(y))
            {
                *ray = source | lit & clear;
            }
        }
        seen.clip();
    }

    /// Marks the cells lit by rays along each row, doubling their length six times in a word.
    fn shine_along_rows<const EASTWARDS: bool>(&self, clear: &Bitmap, seen: &mut Bitmap) {
        let onwards = |bits: u64, cells: u32| if EASTWARDS { bits << cells } else { bits >> cells };
        for y in 0..self.height() {
            let (sources, clear, lit) = (self.row(y), clear.row(y), seen.row_mut(y));
            let mut entering = 0;
            for step in 0..lit.len() {
                let column = if EASTWARDS { step } else { lit.len() - 1 - step };
                let mut open = clear[column];
                let mut rays = sources[column] | entering & open;
                for cells in [1, 2, 4, 8, 16, 32] {
                    rays |= onwards(rays, cells) & open;
                    open &= onwards(open, cells);
                }
                lit[column] = onwards(rays, 1) | entering;
                entering = if EASTWARDS { rays >> 63 } else { rays << 63 };
            }
        }
        seen.clip();
    }
}
