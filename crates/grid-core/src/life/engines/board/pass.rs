//! A pass takes the whole board on by up to 64 generations, a patch at a time, so that the cells
//! stay in cache.
//!
//! A patch is copied out with a margin of one cell for each generation. The cells beyond the margin
//! are missing, but the error that this causes spreads only one cell a generation, and so never
//! reaches the patch itself.

use std::ops::Range;

use fearless_simd::Level;

use super::edges::Edges;
use crate::bits::Bitmap;
use crate::life::kernels::kernel::Kernel;

/// The most generations in a pass, so that the margin at each side is one word.
pub(super) const PASS_GENERATIONS: u64 = 64;

/// What all threads need to know to take the board `from` on by `generations`.
pub(super) struct BoardPass<'a> {
    pub from: &'a Bitmap,
    pub edges: Edges,
    pub kernel: &'a dyn Kernel,
    pub level: Level,
    pub generations: usize,
}

impl BoardPass<'_> {
    /// Row `y`, counted round the torus if it is outside.
    #[inline]
    pub fn source_row(&self, y: isize) -> &[u64] {
        self.from.row(y.rem_euclid(self.from.height() as isize) as usize)
    }

    /// Copies these words of row `y` to `target`. On a torus they may lie outside the board.
    #[inline]
    pub fn load_row(&self, y: isize, columns: &Range<isize>, target: &mut [u64]) {
        let width = self.from.width();
        let row = self.source_row(y);
        let whole = if self.edges == Edges::Dead { width.div_ceil(64) } else { width / 64 };
        let (start, end) = (columns.start.max(0), columns.end.min(whole as isize));
        let at = |column: isize| (column - columns.start) as usize;
        target[at(start)..at(end)].copy_from_slice(&row[start as usize..end as usize]);
        for column in (columns.start..start).chain(end..columns.end) {
            target[at(column)] =
                wrapped_word(row, width, (64 * column).rem_euclid(width as isize) as usize);
        }
    }
}

/// The 64 cells from column `x` on, in a row that repeats without end.
#[inline]
fn wrapped_word(row: &[u64], width: usize, mut x: usize) -> u64 {
    let (mut word, mut filled) = (0, 0);
    while filled < 64 {
        word |= row[x / 64] >> (x % 64) << filled;
        let taken = (64 - x % 64).min(width - x);
        filled += taken;
        x = if x + taken == width { 0 } else { x + taken };
    }
    word
}
