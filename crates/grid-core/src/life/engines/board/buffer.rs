//! The buffer in which a patch's rows are stepped.
//!
//! It holds two generations of a few hundred rows. Strips enter at the bottom, and when it is
//! full, the rows that are still needed move back to the top.

use std::ops::Range;

use super::pass::BoardPass;
use crate::life::kernels::halves::{HalvedRow, Halves};

/// The rows that enter together: two generations of them about fill the L1 cache.
pub(super) const STRIP_ROWS: usize = 32;
/// The rows that are held: these fit in the L2 cache.
const BUFFER_ROWS: usize = 320;

/// The memory of a [`RowBuffer`], which is kept so that the next patch need not allocate.
pub(super) type Scratch = [Vec<u64>; 2];

/// A sliding range of a patch's rows, in the kernel's layout.
pub(super) struct RowBuffer<'a> {
    /// The even and the odd generations.
    buffers: [&'a mut [HalvedRow]; 2],
    layout: Halves,
    /// How many rows have been dropped from the top. At first the top row is the dead one above row 0.
    dropped_rows: usize,
}

impl<'a> RowBuffer<'a> {
    /// A buffer for a patch of so many `rows`, all dead.
    #[inline]
    pub fn new(scratch: &'a mut Scratch, layout: Halves, rows: usize) -> Self {
        let buffers = scratch.each_mut().map(|buffer| {
            buffer.clear();
            buffer.resize(BUFFER_ROWS.min(rows + 2) * size_of::<HalvedRow>() / 8 + 7, 0);
            let to_cache_line = buffer.as_ptr().addr().wrapping_neg() % 64 / 8;
            buffer[to_cache_line..].as_chunks_mut().0
        });
        Self { buffers, layout, dropped_rows: 0 }
    }

    #[inline]
    pub fn row(&mut self, generation: usize, y: usize) -> &mut HalvedRow {
        &mut self.buffers[generation % 2][y + 1 - self.dropped_rows]
    }

    /// Makes room for a strip from row `front` on, keeping the `behind` rows before it.
    #[inline]
    pub fn make_room(&mut self, front: usize, behind: usize) {
        let used = front + 1 - self.dropped_rows;
        if used + STRIP_ROWS > BUFFER_ROWS {
            let kept = used - behind..used.min(self.buffers[0].len());
            self.buffers.iter_mut().for_each(|buffer| buffer.copy_within(kept.clone(), 0));
            self.dropped_rows += used - behind;
        }
    }

    /// Works out these rows of `generation` from the one before.
    #[inline]
    pub fn step(&mut self, pass: &BoardPass, generation: usize, rows: Range<usize>) {
        let [even, odd] = &mut self.buffers;
        let (from, to) = if generation % 2 == 1 { (even, odd) } else { (odd, even) };
        let (above, last) = (rows.start - self.dropped_rows, rows.end - self.dropped_rows);
        let (from, to) = (&from[above..=last + 1], &mut to[above + 1..=last]);
        pass.kernel.step_rows(pass.level, self.layout, from, to);
    }
}
