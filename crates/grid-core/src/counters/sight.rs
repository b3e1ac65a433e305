//! Counts the set cells that each cell can see along its row, column and diagonals.

use super::planes::CounterGrid;
use crate::bits::Bitmap;
use crate::field::sights;

impl Bitmap {
    /// For each cell, in how many of the eight directions it sees a set cell. A line of sight
    /// ends at the first cell that is set here or in `obstacles`. Panics if the sizes differ.
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// use grid_core::{Point, text};
    ///
    /// let (lamps, walls) = (text::picture("#.....#")?, text::picture("....#..")?);
    /// assert_eq!(lamps.sight_counts(&walls).get(Point::new(2, 0)), 1);
    /// assert_eq!(lamps.sight_counts(&walls).get(Point::new(4, 0)), 2);
    /// # Ok::<(), text::ParseError>(())
    /// ```
    #[deprecated = "a `Field` with `Stencil::sight` allocates nothing from step to step"]
    #[inline]
    pub fn sight_counts(&self, obstacles: &Bitmap) -> CounterGrid {
        self.assert_same_size(obstacles);
        let mut counts = CounterGrid::zeros_like(self);
        sights(self, &!obstacles.clone()).for_each(|seen| counts.increment(&seen));
        counts
    }
}
