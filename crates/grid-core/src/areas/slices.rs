//! Updates and counts a grid's cells as slices, in loops that the compiler turns into vector code.

use crate::bits::vectorised;
use crate::error::Error;
use crate::geometry::{Bounds, Line};
use crate::grid::Grid;

impl<T: Clone> Grid<T> {
    /// Replaces each value in `area` with `change(value)`. Fails, and changes nothing, if the area
    /// reaches outside.
    ///
    /// It runs on many cells at once unless `change` can panic. A puzzle checks overflow, so
    /// `level.saturating_add(1)` is several times as fast as `level + 1`, and small cells are
    /// faster than large ones. Each value is cloned, so change a `String` or a `Vec` by index.
    ///
    /// ```
    /// use grid_core::{Bounds, Grid, Line};
    ///
    /// let mut lights = Grid::filled(3, 2, 0_u8)?;
    /// lights.update(Bounds::between((1, 0), (2, 1)), |level| level.saturating_add(2))?;
    /// lights.update_line(Line::between((0, 0), (1, 1))?, |level| level ^ 1)?;
    /// assert_eq!(lights.to_string(), "122\n032\n");
    /// assert_eq!(lights.count(|level| level > 1), 4);
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "rectangle")]
    pub fn update(&mut self, area: Bounds, change: impl Fn(T) -> T) -> Result<(), Error> {
        let ([length, _], width) = (area.size(), self.width());
        if length > 0 {
            let rows = self.try_offset(area.min)?..=self.try_offset(area.max)?;
            update_rows(&mut self.cells_mut()[rows], width, length, &change);
        }
        Ok(())
    }

    /// Like [`update`](Self::update), for the cells of a `line`.
    pub fn update_line(&mut self, line: Line, change: impl Fn(T) -> T) -> Result<(), Error> {
        let (from, to) = (self.try_offset(line.from)?, self.try_offset(line.after(line.steps))?);
        let stride = (line.step.y * self.width() as i64 + line.step.x).unsigned_abs() as usize;
        let cells = &mut self.cells_mut()[from.min(to)..=from.max(to)];
        match stride {
            0 | 1 => update_rows(cells, cells.len(), cells.len(), &change),
            _ => cells.iter_mut().step_by(stride).for_each(|cell| *cell = change(cell.clone())),
        }
        Ok(())
    }

    /// The number of cells whose value passes `test`.
    pub fn count(&self, test: impl Fn(T) -> bool) -> usize {
        count(self.cells(), |cell| test(cell.clone()))
    }
}

/// Updates the first `length` cells of each row, of which the last may be cut short.
#[inline]
pub(super) fn update_rows<T: Clone>(
    cells: &mut [T],
    width: usize,
    length: usize,
    change: &impl Fn(T) -> T,
) {
    vectorised(
        #[inline(always)]
        || {
            for row in cells.chunks_mut(width) {
                let rest = update_blocks::<T, 64>(&mut row[..length], change);
                let rest = update_blocks::<T, 8>(rest, change);
                rest.iter_mut().for_each(|cell| *cell = change(cell.clone()));
            }
        },
    );
}

/// Updates as many blocks of `N` cells as there are, and gives the rest.
#[inline(always)]
fn update_blocks<'a, T: Clone, const N: usize>(
    cells: &'a mut [T],
    change: &impl Fn(T) -> T,
) -> &'a mut [T] {
    let (blocks, rest) = cells.as_chunks_mut::<N>();
    for block in blocks {
        // A local copy cannot overlap what `change` reads, so the loop over it can use vectors.
        let mut next = block.clone();
        for cell in &mut next {
            *cell = change(cell.clone());
        }
        *block = next;
    }
    rest
}

#[inline]
pub(super) fn count<T>(cells: &[T], test: impl Fn(&T) -> bool) -> usize {
    // A block's count fits in a byte, so a vector holds as many counts as it can.
    let in_block =
        |block: &[T]| block.iter().fold(0, |sum: u8, cell| sum.wrapping_add(test(cell).into()));
    let (blocks, rest) = cells.as_chunks::<128>();
    vectorised(
        #[inline(always)]
        || {
            let mut count = usize::from(in_block(rest));
            for block in blocks {
                count = count.wrapping_add(in_block(block).into());
            }
            count
        },
    )
}
