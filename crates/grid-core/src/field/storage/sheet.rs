//! A *sheet*: the cells of some planes at one moment, arranged by a [`Layout`].

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::layout::{LANES, Layout, Line, Strip};
use super::reach::PlaneSet;
use crate::bits::{Bitmap, dispatch};
use crate::geometry::{Bounds, Point};

/// The planes of a field, or those that one stage of a rule passes to the next.
///
/// The *background* is what an endless field holds far away, and is clear in any other. Reading a
/// sheet gives the cells that differ from it. Bits that are not [`Layout::inside`] hold whatever
/// the edges last put there, so reading masks them.
#[derive(Clone)]
pub(in crate::field) struct Sheet {
    pub layout: Arc<Layout>,
    pub planes: usize,
    /// For each of the layout's lines, that line of every plane.
    pub lines: Vec<Line>,
    /// The planes in which the background is set.
    pub background: PlaneSet,
    /// The background as it was when the ghost strips were last filled.
    pub ghost_background: PlaneSet,
}

impl Sheet {
    /// A sheet that is all background.
    pub fn new(layout: Arc<Layout>, planes: usize, background: PlaneSet) -> Self {
        let lines = vec![Line::EMPTY; layout.lines() * planes];
        let mut sheet = Self { layout, planes, lines, background, ghost_background: background };
        for plane in (0..planes).filter(|plane| background >> plane & 1 == 1) {
            sheet.lines[plane..].iter_mut().step_by(planes).for_each(|line| line.0 = [!0; LANES]);
        }
        sheet
    }

    #[inline]
    pub fn background_word(&self, plane: usize) -> u64 {
        (self.background >> plane & 1).wrapping_neg()
    }

    #[inline(always)]
    pub fn word(&self, plane: usize, word: usize, y: usize) -> u64 {
        let cells = self.layout.cells_of(word);
        if cells == 0 {
            return 0;
        }
        let (line, lane) = self.layout.locate(word, y);
        (self.lines[line * self.planes + plane].0[lane] ^ self.background_word(plane)) & cells
    }

    #[inline(always)]
    pub fn word_mut(&mut self, plane: usize, word: usize, y: usize) -> &mut u64 {
        let (line, lane) = self.layout.locate(word, y);
        &mut self.lines[line * self.planes + plane].0[lane]
    }

    /// The 64 cells from column `x` on.
    #[inline(always)]
    pub fn cells_from(&self, plane: usize, x: usize, y: usize) -> u64 {
        let first = self.word(plane, x / 64, y);
        match x % 64 {
            0 => first,
            skipped => first >> skipped | self.word(plane, x / 64 + 1, y) << (64 - skipped),
        }
    }

    /// Flips the cells that are set in `cells`, whose top left corner is at `(x, y)`.
    pub fn paste(&mut self, plane: usize, cells: &Bitmap, (x, y): (usize, usize)) {
        for (word, column) in (x / 64..(x + cells.width()).div_ceil(64)).zip(0..) {
            // A word takes its cells from two of the bitmap's columns, where those exist.
            if column < cells.stride() {
                self.paste_column(plane, (cells, column), (word, y), |bits| bits << (x % 64));
            }
            if column > 0 && x % 64 > 0 {
                self.paste_column(plane, (cells, column - 1), (word, y), |bits| {
                    bits >> (64 - x % 64)
                });
            }
        }
    }

    /// Flips one word of each row from `y` on by the `moved` bits of a column of the bitmap's words.
    #[inline(always)]
    fn paste_column(
        &mut self,
        plane: usize,
        (cells, column): (&Bitmap, usize),
        (word, y): (usize, usize),
        moved: impl Fn(u64) -> u64,
    ) {
        let (source, stride) = (&cells.rows()[column..], cells.stride());
        if self.layout.folded {
            *self.word_mut(plane, word, 0) ^= moved(source[0]);
            return;
        }
        let (depth, band_rows) = (self.layout.depth, LANES * self.layout.depth);
        for band in y / band_rows..(y + cells.height()).div_ceil(band_rows) {
            for line in 0..depth {
                let target =
                    &mut self.lines[(self.layout.start(band, word) + line) * self.planes + plane];
                // For a row above the bitmap, the index wraps round and so lies past its end.
                let mut at = (band * band_rows + line).wrapping_sub(y).wrapping_mul(stride);
                for lane in &mut target.0 {
                    if let Some(&bits) = source.get(at) {
                        *lane ^= moved(bits);
                    }
                    at = at.wrapping_add(depth * stride);
                }
            }
        }
    }

    /// The cells of `area`, which must lie within the sheet.
    pub fn cut(&self, plane: usize, area: Bounds) -> Bitmap {
        let mut cells = Bitmap::blank(area.width() as usize, area.height() as usize);
        let (x, y) = (area.min.x as usize, area.min.y as usize);
        let (height, stride, shift) = (cells.height(), cells.stride(), x % 64);
        let (target, background) = (cells.rows_mut(), self.background_word(plane));
        for (word, column) in (x / 64..=area.max.x as usize / 64).zip(0..) {
            let inside = self.layout.cells_of(word);
            for (rows, line, lane) in self.layout.runs(word, y..y + height) {
                for (row, line) in rows.zip(line..) {
                    let bits = (self.lines[line * self.planes + plane].0[lane % LANES]
                        ^ background)
                        & inside;
                    let at = (row - y) * stride + column;
                    if column < stride {
                        target[at] = bits >> shift;
                    }
                    if column > 0 {
                        target[at - 1] |= bits << 1 << (63 - shift);
                    }
                }
            }
        }
        cells.clip();
        cells
    }

    /// Copies `planes`, in `strips`, from a sheet of the same layout.
    #[inline]
    pub fn copy_planes(&mut self, from: &Self, planes: Range<usize>, strips: &[Strip]) {
        for plane in planes {
            for strip in strips {
                for line in strip.own..strip.own + self.layout.depth {
                    self.lines[line * self.planes + plane] = from.lines[line * from.planes + plane];
                }
            }
        }
    }

    /// Sets or clears all the cells of a plane.
    pub fn fill(&mut self, plane: usize, value: bool) {
        for strip in &self.layout.strips {
            for line in 0..self.layout.depth {
                self.lines[(strip.own + line) * self.planes + plane] =
                    if value { self.layout.inside[strip.inside + line] } else { Line::EMPTY };
            }
        }
    }

    /// Clears a plane together with its ghosts.
    pub fn erase(&mut self, plane: usize) {
        self.lines[plane..].iter_mut().step_by(self.planes).for_each(|line| *line = Line::EMPTY);
    }

    /// A sheet whose one plane has the cells that are in none of this sheet's.
    pub fn blank_cells(&self, endless: bool) -> Self {
        let none = |planes: &[Line]| {
            Line(std::array::from_fn(|lane| !planes.iter().fold(0, |any, line| any | line.0[lane])))
        };
        let lines = self.lines.chunks_exact(self.planes).map(none).collect();
        let background = PlaneSet::from(endless && self.background == 0);
        Self {
            layout: self.layout.clone(),
            planes: 1,
            lines,
            background,
            ghost_background: background,
        }
    }

    pub fn area(&self) -> Bounds {
        let max = Point::new(self.layout.width as i64 - 1, self.layout.height as i64 - 1);
        Bounds { min: Point::default(), max }
    }

    pub fn population(&self, plane: usize) -> u64 {
        dispatch!(simd => {
            let mut total = u64x8::splat(simd, 0);
            for strip in &self.layout.strips {
                for line in 0..self.layout.depth {
                    total += self.masked(simd, strip, line, plane).count_ones();
                }
            }
            total.reduce_sum()
        })
    }

    /// The smallest rectangle that holds the cells of these planes.
    pub fn bounds(&self, planes: Range<usize>) -> Option<Bounds> {
        let layout = &*self.layout;
        if layout.folded && layout.bands * layout.depth <= 2 {
            return self.bounds_of_short_row(planes);
        }
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        dispatch!(simd => for (band, strips) in layout.strips.chunks(layout.columns).enumerate() {
            // For each lane, a bit for each line that has a cell.
            let mut rows = u64x8::splat(simd, 0);
            for (column, strip) in strips.iter().enumerate() {
                let mut all = u64x8::splat(simd, 0);
                for plane in planes.clone() {
                    for line in 0..layout.depth {
                        let cells = self.masked(simd, strip, line, plane);
                        all |= cells;
                        rows |= ((cells | (u64x8::splat(simd, 0) - cells)) >> 63) << line as u32;
                    }
                }
                let all = all.iter().fold(0, |all, lane| all | lane);
                if all != 0 {
                    left = left.min(64 * column + all.trailing_zeros() as usize);
                    right = right.max(64 * column + all.ilog2() as usize);
                }
            }
            for (lane, &lines) in rows.iter().enumerate().filter(|(_, lines)| **lines != 0) {
                let first = (band * LANES + lane) * layout.depth;
                top = top.min(first + lines.trailing_zeros() as usize);
                bottom = first + lines.ilog2() as usize;
            }
        });
        if top > bottom {
            return None;
        }
        if layout.folded {
            let word = |at| planes.clone().fold(0, |all, plane| all | self.word(plane, at, 0));
            left = 64 * top + word(top).trailing_zeros() as usize;
            right = 64 * bottom + word(bottom).ilog2() as usize;
            (top, bottom) = (0, 0);
        }
        let point = |x, y| Point::new(x as i64, y as i64);
        Some(Bounds { min: point(left, top), max: point(right, bottom) })
    }

    /// [`bounds`](Self::bounds), for a folded row of so few words that vectors would not pay.
    fn bounds_of_short_row(&self, planes: Range<usize>) -> Option<Bounds> {
        let mut words = [0; 2 * LANES];
        let (strip, depth) = (self.layout.strips[0], self.layout.depth);
        for plane in planes {
            for line in 0..depth {
                let (cells, inside) = (
                    &self.lines[(strip.own + line) * self.planes + plane],
                    &self.layout.inside[strip.inside + line],
                );
                for lane in 0..LANES {
                    words[lane * depth + line] |=
                        (cells.0[lane] ^ self.background_word(plane)) & inside.0[lane];
                }
            }
        }
        let (first, last) =
            (words.iter().position(|&word| word != 0)?, words.iter().rposition(|&word| word != 0)?);
        let point = |word: usize, bit: u32| Point::new(64 * word as i64 + i64::from(bit), 0);
        Some(Bounds {
            min: point(first, words[first].trailing_zeros()),
            max: point(last, words[last].ilog2()),
        })
    }

    /// Whether any cell of `strips` differs from that of `other`, which has the same shape.
    pub fn differs(&self, other: &Self, strips: &[Strip]) -> bool {
        dispatch!(simd => {
            for strip in strips {
                let lines = self.layout.lines_of(strip.own, self.planes);
                let (ours, theirs) = (&self.lines[lines.clone()], &other.lines[lines]);
                let inside = &self.layout.inside[strip.inside..][..self.layout.depth];
                for (line, inside) in inside.iter().enumerate() {
                    let mut changes = u64x8::splat(simd, 0);
                    for at in line * self.planes..(line + 1) * self.planes {
                        changes |= ours[at].load(simd) ^ theirs[at].load(simd);
                    }
                    if !(changes & inside.load(simd)).simd_eq(0).all_true() {
                        return true;
                    }
                }
            }
            false
        })
    }

    #[inline(always)]
    fn masked<S: Simd>(&self, simd: S, strip: &Strip, line: usize, plane: usize) -> u64x8<S> {
        let cells = self.lines[(strip.own + line) * self.planes + plane].load(simd);
        (cells ^ self.background_word(plane)) & self.layout.inside[strip.inside + line].load(simd)
    }
}

impl Line {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }
}
