//! Steps a board a patch at a time, so that the cells stay in cache for many generations.
//!
//! A patch is copied out with a margin of one cell for each generation. What lies beyond the
//! margin is wrong, but cannot reach the patch in time. The patch streams through a small window,
//! in which each generation follows one row behind the one before.

use std::ops::Range;

use fearless_simd::Level;

use super::Edges;
use super::window::{STRIP_ROWS, Scratch, Window};
use crate::Bitmap;
use crate::bits::{Halves, Kernel, low_bits, prefetch};

/// The margin at each side is one word.
pub(super) const PASS_GENERATIONS: u64 = 64;
/// The widest patch in words, with its margins.
const PATCH_WORDS: usize = Halves::CAPACITY;

pub(super) struct Pass<'a> {
    pub from: &'a Bitmap,
    pub edges: Edges,
    pub kernel: &'a dyn Kernel,
    pub level: Level,
    pub generations: usize,
}

/// A patch's rows or words along one axis.
struct Span {
    wanted: Range<usize>,
    /// With the margins. On a torus this can reach past the board, and at a dead edge it stops.
    loaded: Range<isize>,
    /// Whether `loaded` starts, and ends, at a dead edge.
    closed: (bool, bool),
}

impl Span {
    fn new(wanted: Range<usize>, margin: usize, dead_edge: Option<usize>) -> Self {
        let (first, last) =
            (wanted.start as isize - margin as isize, (wanted.end + margin) as isize);
        let Some(size) = dead_edge.map(|size| size as isize) else {
            return Self { wanted, loaded: first..last, closed: (false, false) };
        };
        Self { wanted, loaded: first.max(0)..last.min(size), closed: (first <= 0, last >= size) }
    }

    /// Where the wanted part starts in the loaded one.
    fn inset(&self) -> usize {
        (self.wanted.start as isize - self.loaded.start) as usize
    }
}

impl Pass<'_> {
    /// Fills `slab`, which is whole rows from row `top` on.
    pub fn run(&self, top: usize, slab: &mut [u64], scratch: &mut Scratch) {
        let (words, stride) = (self.from.width().div_ceil(64), self.from.stride());
        let dead = |size| (self.edges == Edges::Dead).then_some(size);
        let rows =
            Span::new(top..top + slab.len() / stride, self.generations, dead(self.from.height()));
        let mut x = 0;
        while x < words {
            let span = |count: usize| Span::new(x..words.min(x + count), 1, dead(words));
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

    fn run_patch(&self, rows: &Span, columns: &Span, slab: &mut [u64], scratch: &mut Scratch) {
        let (height, layout) = (rows.loaded.len(), Halves::new(columns.loaded.len()));
        let mut window = Window::new(scratch, layout, height);
        // The kernel writes whole vectors, so the first cell past a dead edge must be killed again.
        let beyond = (self.from.width() as isize - 64 * columns.loaded.start) as usize;
        let wall =
            (columns.closed.1 && !beyond.is_multiple_of(1024)).then(|| Halves::locate(beyond));
        let (stride, mut written) = (self.from.stride(), 0);
        let (mut entering, mut leaving) = ([0; PATCH_WORDS], [0; PATCH_WORDS]);

        for front in (0..height + self.generations).step_by(STRIP_ROWS) {
            window.make_room(front, self.generations + 1);
            for y in front..(front + STRIP_ROWS).min(height) {
                self.load_row(rows.loaded.start + y as isize, &columns.loaded, &mut entering);
                layout.split(self.level, &entering, window.row(0, y));
            }
            if (front..front + STRIP_ROWS).contains(&height) {
                (0..2).for_each(|generation| window.row(generation, height).fill(0));
            }

            let strip = |generation: usize, within: Range<usize>| {
                let [start, end] =
                    [front, front + STRIP_ROWS].map(|y| y.saturating_sub(generation));
                start.max(within.start)..end.min(within.end)
            };
            for generation in 1..=self.generations {
                // The strip's traffic with memory goes on behind the arithmetic, a row at a time.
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

                let spoilt = |closed| if closed { 0 } else { generation };
                let strip =
                    strip(generation, spoilt(rows.closed.0)..height - spoilt(rows.closed.1));
                if !strip.is_empty() {
                    window.step(self.kernel, self.level, generation, strip.clone());
                }
                if let Some((word, bit)) = wall {
                    strip.for_each(|y| window.row(generation, y)[word] &= !bit);
                }
            }

            let done = strip(self.generations, rows.inset()..rows.inset() + rows.wanted.len());
            for y in done {
                let target = &mut slab[written * stride..];
                written += 1;
                layout.merge(self.level, window.row(self.generations, y), &mut leaving);
                let wanted = &leaving[columns.inset()..][..columns.wanted.len()];
                target[columns.wanted.clone()].copy_from_slice(wanted);
            }
        }
    }

    fn source_row(&self, y: isize) -> &[u64] {
        self.from.row(y.rem_euclid(self.from.height() as isize) as usize)
    }

    fn load_row(&self, y: isize, columns: &Range<isize>, target: &mut [u64]) {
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
