//! Cropped, turned, mirrored and repeated copies of a grid.

use super::{Grid, check_size};
use crate::error::Error;
use crate::geometry::{Bounds, Point};

impl<T: Clone> Grid<T> {
    /// A copy of the cells in `area`. Fails if that is empty or reaches outside.
    ///
    /// ```
    /// let tile = grid_core::text::chars("####\n#ab#\n####")?;
    /// assert_eq!(tile.cropped(tile.bounds().with_margin(-1))?.to_string(), "ab\n");
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "crop", alias = "subgrid")]
    pub fn cropped(&self, area: Bounds) -> Result<Self, Error> {
        let [width, height] = area.size();
        check_size(width, height)?;
        let rows = &self.cells[self.try_offset(area.min)?..=self.try_offset(area.max)?];
        let cells = rows.chunks(self.width).map(|row| &row[..width]).collect::<Vec<_>>().concat();
        Ok(Self { width, cells })
    }

    /// A copy whose rows are this grid's columns.
    ///
    /// ```
    /// assert_eq!(grid_core::text::chars("abc\ndef")?.transposed().to_string(), "ad\nbe\ncf\n");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::drawn(self.height(), self.width, |x, y| self.copy_of(y, x))
    }

    /// A copy after a quarter turn clockwise.
    ///
    /// ```
    /// assert_eq!(grid_core::text::chars("abc\ndef")?.rotated_right().to_string(), "da\neb\nfc\n");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn rotated_right(&self) -> Self {
        let height = self.height();
        Self::drawn(height, self.width, |x, y| self.copy_of(y, height - 1 - x))
    }

    /// A copy after a quarter turn anticlockwise.
    ///
    /// ```
    /// assert_eq!(grid_core::text::chars("abc\ndef")?.rotated_left().to_string(), "cf\nbe\nad\n");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn rotated_left(&self) -> Self {
        Self::drawn(self.height(), self.width, |x, y| self.copy_of(self.width - 1 - y, x))
    }

    /// A copy with left and right swapped.
    ///
    /// ```
    /// let mirrored = grid_core::text::chars("abc\ndef")?.flipped_left_right();
    /// assert_eq!(mirrored.to_string(), "cba\nfed\n");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        Self::drawn(self.width, self.height(), |x, y| self.copy_of(self.width - 1 - x, y))
    }

    /// A copy with top and bottom swapped.
    ///
    /// ```
    /// assert_eq!(grid_core::text::chars("abc\ndef")?.flipped_up_down().to_string(), "def\nabc\n");
    /// # anyhow::Ok(())
    /// ```
    #[must_use]
    pub fn flipped_up_down(&self) -> Self {
        let height = self.height();
        Self::drawn(self.width, height, |x, y| self.copy_of(x, height - 1 - y))
    }

    /// The grid in its four turns, and then its mirror image in those.
    pub fn orientations(&self) -> impl Iterator<Item = Self> {
        orientations(self, Self::rotated_right, Self::flipped_left_right)
    }

    /// Copies of the grid side by side, with each value passed through `change(tile, value)`.
    /// The top left tile is (0, 0). Fails if the result is empty or too large.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// // A garden that repeats, with its start in the middle tile alone.
    /// let keep_start = |tile, plot| if plot == 'S' && tile != Point::RIGHT { '.' } else { plot };
    /// assert_eq!(text::chars("S#")?.tiled(3, 1, keep_start)?.to_string(), ".#S#.#\n");
    /// # anyhow::Ok(())
    /// ```
    pub fn tiled<U>(
        &self,
        across: usize,
        down: usize,
        mut change: impl FnMut(Point, T) -> U,
    ) -> Result<Grid<U>, Error> {
        let width = self.width.saturating_mul(across);
        check_size(width, self.height().saturating_mul(down))?;
        let mut cells = Vec::with_capacity(self.cells.len() * across * down);
        // In 32 bits, so that the compiler can tell that sums of them do not overflow.
        for y in 0..down as u32 {
            for row in self.rows() {
                for x in 0..across as u32 {
                    let (tile, change) = (Point::new(x.into(), y.into()), &mut change);
                    cells.extend(row.iter().map(move |value| change(tile, value.clone())));
                }
            }
        }
        Ok(Grid { width, cells })
    }

    fn copy_of(&self, x: usize, y: usize) -> T {
        self.cells[y * self.width + x].clone()
    }
}

/// The eight ways to lay `first` down, each made only when it is asked for.
pub(crate) fn orientations<G: Clone>(
    first: &G,
    turn: fn(&G) -> G,
    flip: fn(&G) -> G,
) -> impl Iterator<Item = G> {
    (0..8).scan(None, move |last: &mut Option<G>, index| {
        let next = if index == 4 {
            flip(first)
        } else {
            last.as_ref().map_or_else(|| first.clone(), turn)
        };
        Some(last.insert(next).clone())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_numbered_across_and_down() {
        let column = Grid::from_vec(1, vec![0, 1]).unwrap();
        let tiled = column.tiled(2, 2, |tile, value| value + 2 * tile.x + 4 * tile.y).unwrap();
        assert_eq!(tiled.to_string(), "02\n13\n46\n57\n");
        assert!(matches!(column.tiled(0, 1, |_, value| value), Err(Error::Invalid(_))));
        assert!(matches!(column.tiled(2, usize::MAX, |_, value| value), Err(Error::Limit { .. })));
    }
}
