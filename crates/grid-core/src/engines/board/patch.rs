//! Steps a board a patch at a time, so that the cells stay in cache for many generations.
//!
//! A patch is copied out with a margin of one cell for each generation. What lies beyond the
//! margin is wrong, but cannot reach the patch in time.

use std::ops::Range;

use fearless_simd::Level;

use super::Edges;
use crate::Bitmap;
use crate::bits::{Kernel, Sweep, low_bits};

/// At most 64, since the margin at each side is one word.
pub(super) const PASS_GENERATIONS: u64 = 32;
/// The widest patch in words, with its margins.
const PATCH_WORDS: usize = 64;
const PATCH_ROWS: usize = 512;
/// The words of one generation that are stepped together: two such strips fit in the L1 cache.
const STRIP_WORDS: usize = 1536;

/// Two generations of a patch.
#[derive(Clone, Default)]
pub(super) struct Scratch([Vec<u64>; 2]);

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
    /// Starts at `start`, and is as long as fits in `most` with its margins and ends by `stop`.
    fn new(
        start: usize,
        stop: usize,
        most: usize,
        margin: usize,
        dead_edge: Option<usize>,
    ) -> Self {
        let mut first = start as isize - margin as isize;
        let closed_first = dead_edge.is_some() && first <= 0;
        if closed_first {
            first = 0;
        }
        let room = (first + most as isize) as usize;
        let end =
            if dead_edge.is_some_and(|size| size <= room) { stop } else { stop.min(room - margin) };
        let last = (end + margin).min(dead_edge.unwrap_or(usize::MAX));
        let closed = (closed_first, dead_edge == Some(last));
        Self { wanted: start..end, loaded: first..last as isize, closed }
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
        let bottom = top + slab.len() / stride;
        let mut y = top;
        while y < bottom {
            let most = PATCH_ROWS + 2 * self.generations;
            let rows = Span::new(y, bottom, most, self.generations, dead(self.from.height()));
            let mut x = 0;
            while x < words {
                let columns = Span::new(x, words, PATCH_WORDS, 1, dead(words));
                self.run_patch(&rows, &columns, &mut slab[(y - top) * stride..], scratch);
                x = columns.wanted.end;
            }
            y = rows.wanted.end;
        }
        let inside = low_bits(self.from.width() % 64);
        slab.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= inside);
    }

    fn run_patch(&self, rows: &Span, columns: &Span, to: &mut [u64], scratch: &mut Scratch) {
        let (height, words) = (rows.loaded.len(), columns.loaded.len());
        let stride = words.next_multiple_of(8) + 8;
        let origin = stride + 8;
        let [mut now, mut next] = scratch.0.each_mut().map(|buffer| {
            let buffer = aligned(buffer, origin + (height + 2) * stride);
            if columns.closed != (false, false) || rows.closed != (false, false) {
                clear_border(&mut buffer[origin - stride - 1..], stride, words, height);
            }
            buffer
        });
        for (y, row) in rows.loaded.clone().zip(now[origin..].chunks_exact_mut(stride)) {
            self.load_row(y, &columns.loaded, &mut row[..words]);
        }

        // The kernel writes whole vectors, and so can bring cells past a dead edge to life.
        let spills = columns.closed.1 && !(self.from.width().is_multiple_of(64) && words % 8 == 0);
        let last_word = low_bits((self.from.width() - 1) % 64 + 1);
        // Each generation follows one row behind the one before, while that is still in cache.
        let strip = STRIP_WORDS / stride;
        for front in (0..height + self.generations).step_by(strip) {
            let (mut from, mut to) = (&mut *now, &mut *next);
            for generation in 1..=self.generations {
                let spoilt = |closed| if closed { 0 } else { generation };
                let start = front.saturating_sub(generation).max(spoilt(rows.closed.0));
                let end =
                    (front + strip).saturating_sub(generation).min(height - spoilt(rows.closed.1));
                if start < end {
                    let sweep = Sweep { origin, stride, rows: start..end, words };
                    self.kernel.step_rows(self.level, &sweep, from, to);
                    for y in if spills { start..end } else { 0..0 } {
                        to[origin + y * stride + words - 1] &= last_word;
                        to[origin + y * stride + words] = 0;
                    }
                }
                (from, to) = (to, from);
            }
        }
        if self.generations % 2 == 1 {
            std::mem::swap(&mut now, &mut next);
        }

        let finished = now[origin + rows.inset() * stride + columns.inset()..].chunks(stride);
        for (row, target) in finished.zip(to.chunks_mut(self.from.stride())).take(rows.wanted.len())
        {
            target[columns.wanted.clone()].copy_from_slice(&row[..columns.wanted.len()]);
        }
    }

    fn load_row(&self, y: isize, columns: &Range<isize>, target: &mut [u64]) {
        let width = self.from.width();
        let row = self.from.row(y.rem_euclid(self.from.height() as isize) as usize);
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

/// At least `length` words of `buffer`, starting on a cache line.
fn aligned(buffer: &mut Vec<u64>, length: usize) -> &mut [u64] {
    if buffer.len() < length + 8 {
        *buffer = vec![0; length + 8];
    }
    let skip = buffer.as_ptr().addr().wrapping_neg() % 64 / 8;
    &mut buffer[skip..]
}

/// Zeroes the ring of words around `words`×`height`, whose top left corner is `ring[0]`.
fn clear_border(ring: &mut [u64], stride: usize, words: usize, height: usize) {
    for (y, row) in ring.chunks_exact_mut(stride).take(height + 2).enumerate() {
        if y == 0 || y > height {
            row.fill(0);
        }
        (row[0], row[words + 1]) = (0, 0);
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
