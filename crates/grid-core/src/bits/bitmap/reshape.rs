//! Turned and mirrored copies of a bitmap.

use super::Bitmap;
use crate::geometry::Point;
use crate::grid::orientations;

/// These are as those of [`Grid`](crate::Grid). A row takes at least 64 bits, so turning a very
/// flat bitmap makes it larger. That panics if it would pass 1 GiB.
impl Bitmap {
    /// A copy whose rows are this bitmap's columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.moved(self.height, self.width, |x, y| (y, x))
    }

    /// A copy after a quarter turn clockwise.
    #[must_use]
    pub fn rotated_right(&self) -> Self {
        self.moved(self.height, self.width, |x, y| (self.height - 1 - y, x))
    }

    /// A copy after a quarter turn anticlockwise.
    #[must_use]
    pub fn rotated_left(&self) -> Self {
        self.moved(self.height, self.width, |x, y| (y, self.width - 1 - x))
    }

    /// A copy with left and right swapped.
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        self.moved(self.width, self.height, |x, y| (self.width - 1 - x, y))
    }

    /// A copy with top and bottom swapped.
    #[must_use]
    pub fn flipped_up_down(&self) -> Self {
        self.moved(self.width, self.height, |x, y| (x, self.height - 1 - y))
    }

    /// The bitmap in its four turns, and then its mirror image in those.
    pub fn orientations(&self) -> impl Iterator<Item = Self> {
        orientations(self, Self::rotated_right, Self::flipped_left_right)
    }

    fn moved(
        &self,
        width: usize,
        height: usize,
        to: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let mut moved = Self::new(width, height).unwrap_or_else(|why| panic!("{why}"));
        for Point { x, y } in self.cells() {
            let (x, y) = to(x as usize, y as usize);
            moved.row_mut(y)[x / 64] |= 1 << (x % 64);
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Grid;
    use crate::testing::{random_grid, seeded, side};

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn a_bitmap_turns_as_a_grid_does(width in side(), height in side(), seed: u64) {
            let bits = |grid: Grid<u8>| Bitmap::from_grid(&grid, |&cell| cell == 1);
            let grid = random_grid(width, height, seed, 2);
            let bitmap = bits(grid.clone());
            prop_assert_eq!(bitmap.transposed(), bits(grid.transposed()));
            prop_assert_eq!(bitmap.rotated_left(), bits(grid.rotated_left()));
            prop_assert_eq!(bitmap.flipped_up_down(), bits(grid.flipped_up_down()));
            prop_assert!(bitmap.orientations().eq(grid.orientations().map(bits)));
        }
    }

    #[test]
    fn the_eight_orientations_differ() {
        let grid = Grid::from_vec(2, vec![1, 2, 3, 4]).unwrap();
        assert_eq!(std::collections::HashSet::<_>::from_iter(grid.orientations()).len(), 8);
    }
}
