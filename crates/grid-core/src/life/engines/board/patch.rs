//! Takes one patch through all the generations of a pass.
//!
//! The patch's rows enter a small buffer a strip at a time. A row needs the one below it from the
//! generation before, so each generation stops one row short of the last. In this way a strip goes
//! through all the generations while it is in the fastest cache:
//!
//! ```text
//! row            0 1 2 3 4 5 6 7 8 9 ...
//! generation 0   a a a a b b b b c c      the rows that are worked out with strips a, b and c,
//! generation 1   a a a b b b b c c c      if a strip had four rows
//! generation 2   a a b b b b c c c c
//! ```

use std::ops::Range;

use super::buffer::{RowBuffer, STRIP_ROWS, Scratch};
use super::edges::Edges;
use super::pass::BoardPass;
use super::span::PatchSpan;
use crate::bits::{low_bits, prefetch};
use crate::life::kernels::halves::Halves;

/// The widest patch in words, with its margins.
const PATCH_WORDS: usize = Halves::CAPACITY;

impl BoardPass<'_> {
    /// Fills `slab`, which is whole rows from row `top` on.
    #[inline]
    pub fn run(&self, top: usize, slab: &mut [u64], scratch: &mut Scratch) {
        let (words, stride) = (self.from.width().div_ceil(64), self.from.stride());
        let dead = |size| (self.edges == Edges::Dead).then_some(size);
        let rows = PatchSpan::new(
            top..top + slab.len() / stride,
            self.generations,
            dead(self.from.height()),
        );
        let mut x = 0;
        while x < words {
            let span = |count: usize| PatchSpan::new(x..words.min(x + count), 1, dead(words));
            // A dead edge needs no margin, which leaves room for more.
            let mut wider = [PATCH_WORDS, PATCH_WORDS - 1].map(span).into_iter();
            let columns = wider
                .find(|span| span.loaded.len() <= PATCH_WORDS)
                .unwrap_or(span(PATCH_WORDS - 2));
            self.run_patch(&rows, &columns, slab, scratch);
            x = columns.wanted.end;
        }
        let inside = low_bits(self.from.width() % 64);
        slab.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= inside);
    }

    /// Works out the wanted `rows` and `columns`, and writes them to `slab`.
    #[inline]
    fn run_patch(
        &self,
        rows: &PatchSpan,
        columns: &PatchSpan,
        slab: &mut [u64],
        scratch: &mut Scratch,
    ) {
        let (height, layout) = (rows.loaded.len(), Halves::new(columns.loaded.len()));
        let mut buffer = RowBuffer::new(scratch, layout, height);
        // The kernel writes whole vectors, so the first cell past a dead edge must be killed again.
        let beyond = (self.from.width() as isize - 64 * columns.loaded.start) as usize;
        let first_outside = (columns.at_dead_edge.1 && !beyond.is_multiple_of(1024))
            .then(|| Halves::locate(beyond));
        let (stride, mut written) = (self.from.stride(), 0);
        let (mut entering, mut leaving) = ([0; PATCH_WORDS], [0; PATCH_WORDS]);

        for front in (0..height + self.generations).step_by(STRIP_ROWS) {
            buffer.make_room(front, self.generations + 1);
            for y in front..(front + STRIP_ROWS).min(height) {
                self.load_row(rows.loaded.start + y as isize, &columns.loaded, &mut entering);
                layout.split(self.level, &entering, buffer.row(0, y));
            }
            if (front..front + STRIP_ROWS).contains(&height) {
                (0..2).for_each(|generation| buffer.row(generation, height).fill(0));
            }

            let strip = |generation: usize, within: Range<usize>| {
                let [start, end] =
                    [front, front + STRIP_ROWS].map(|y| y.saturating_sub(generation));
                start.max(within.start)..end.min(within.end)
            };
            for generation in 1..=self.generations {
                // With each generation, prefetch one row: first those that the next strip loads,
                // and then those that this strip writes. That hides the wait for memory.
                let (ahead, wanted) = (generation - 1, columns.wanted.clone());
                let row = match ahead.checked_sub(STRIP_ROWS) {
                    None => Some(
                        self.source_row(rows.loaded.start + (front + STRIP_ROWS + ahead) as isize),
                    ),
                    Some(ahead @ ..STRIP_ROWS) => slab.get((written + ahead) * stride..),
                    Some(_) => None,
                };
                let words = row.and_then(|row| row.get(wanted)).unwrap_or_default();
                words.iter().step_by(8).chain(words.last()).for_each(prefetch);

                // Each generation, one more row of a margin is wrong and not worth stepping.
                let wrong_rows = |at_dead_edge| if at_dead_edge { 0 } else { generation };
                let strip = strip(
                    generation,
                    wrong_rows(rows.at_dead_edge.0)..height - wrong_rows(rows.at_dead_edge.1),
                );
                if !strip.is_empty() {
                    buffer.step(self, generation, strip.clone());
                }
                if let Some((word, bit)) = first_outside {
                    strip.for_each(|y| buffer.row(generation, y)[word] &= !bit);
                }
            }

            let done = strip(self.generations, rows.inset()..rows.inset() + rows.wanted.len());
            for y in done {
                let target = &mut slab[written * stride..];
                written += 1;
                layout.merge(self.level, buffer.row(self.generations, y), &mut leaving);
                let wanted = &leaving[columns.inset()..][..columns.wanted.len()];
                target[columns.wanted.clone()].copy_from_slice(wanted);
            }
        }
    }
}
