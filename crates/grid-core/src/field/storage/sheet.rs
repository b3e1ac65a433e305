//! A *sheet*: the cells of some planes at one moment, arranged by a [`Layout`].

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::layout::{LANES, Layout, Strip, VectorLine};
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
    pub lines: Vec<VectorLine>,
    /// The planes in which the background is set.
    pub background: PlaneSet,
    /// The background as it was when the ghost strips were last filled.
    pub ghost_background: PlaneSet,
}

/// The cells that a question is about: those that differ from `background` in any of `planes`, or
/// with a `flip` of all ones, those that differ in none.
pub(in crate::field) struct Selection {
    planes: Range<usize>,
    background: PlaneSet,
    flip: u64,
}

impl Sheet {
    /// A sheet that is all background.
    pub fn new(layout: Arc<Layout>, planes: usize, background: PlaneSet) -> Self {
        let lines = vec![VectorLine::EMPTY; layout.lines() * planes];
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

    /// The cells that differ from the background in any of `planes`.
    #[inline]
    pub fn select(&self, planes: Range<usize>) -> Selection {
        Selection { planes, background: self.background, flip: 0 }
    }

    /// The cells that are in no plane, or all the others if the background is in none.
    pub fn select_blank(&self, is_background: bool) -> Selection {
        let flip = if is_background { 0 } else { !0 };
        Selection { planes: 0..self.planes, background: 0, flip }
    }

    /// One word of `cells`, with whatever lies outside the field.
    #[inline(always)]
    pub fn selected(&self, cells: &Selection, (line, lane): (usize, usize)) -> u64 {
        let word = |plane: usize| {
            self.lines[line * self.planes + plane].0[lane % LANES]
                ^ (cells.background >> plane & 1).wrapping_neg()
        };
        // Most selections have one or two planes, which are read twice as fast without a loop.
        let (first, last) = (cells.planes.start, cells.planes.end - 1);
        (first + 1..last).fold(word(first) | word(last), |any, plane| any | word(plane))
            ^ cells.flip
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

    /// Flips the cells that are set in `cells`, whose top left cell lies at `corner`.
    pub fn paste(&mut self, plane: usize, cells: &Bitmap, corner: Point) {
        let (x, y) = (corner.x as usize, corner.y as usize);
        let (source, stride, shift) = (cells.rows(), cells.stride(), x % 64);
        for (word, column) in (x / 64..(x + cells.width()).div_ceil(64)).zip(0..) {
            for (rows, line, lane) in self.layout.runs(word, y..y + cells.height()) {
                for (row, line) in rows.zip(line..) {
                    // A word takes its cells from two of the bitmap's columns, where those exist.
                    let at = (row - y) * stride + column;
                    let own = if column < stride { source[at] << shift } else { 0 };
                    let before = if column > 0 { source[at - 1] >> 1 >> (63 - shift) } else { 0 };
                    self.lines[line * self.planes + plane].0[lane % LANES] ^= own | before;
                }
            }
        }
    }

    /// The selected cells of `area`, which must lie within the sheet.
    pub fn cut(&self, selection: &Selection, area: Bounds) -> Bitmap {
        let mut cells = Bitmap::blank(area.width() as usize, area.height() as usize);
        let (x, y) = (area.min.x as usize, area.min.y as usize);
        let (height, stride, shift) = (cells.height(), cells.stride(), x % 64);
        let target = cells.rows_mut();
        for (word, column) in (x / 64..=area.max.x as usize / 64).zip(0..) {
            let inside = self.layout.cells_of(word);
            for (rows, line, lane) in self.layout.runs(word, y..y + height) {
                for (row, line) in rows.zip(line..) {
                    let bits = self.selected(selection, (line, lane)) & inside;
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
                    if value { self.layout.inside[strip.inside + line] } else { VectorLine::EMPTY };
            }
        }
    }

    pub fn area(&self) -> Bounds {
        Bounds::between((0, 0), (self.layout.width - 1, self.layout.height - 1))
    }

    pub fn population(&self, cells: &Selection) -> u64 {
        dispatch!(simd => {
            let mut total = u64x8::splat(simd, 0);
            for strip in &self.layout.strips {
                for line in 0..self.layout.depth {
                    total += self.masked(simd, strip, line, cells).count_ones();
                }
            }
            total.reduce_sum()
        })
    }

    /// The smallest rectangle that holds the selected cells.
    pub fn bounds(&self, selection: &Selection) -> Option<Bounds> {
        let layout = &*self.layout;
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        dispatch!(simd => for (band, strips) in layout.strips.chunks(layout.columns).enumerate() {
            // For each lane, a bit for each line that has a cell.
            let mut rows = u64x8::splat(simd, 0);
            for (column, strip) in strips.iter().enumerate() {
                let mut all = u64x8::splat(simd, 0);
                for line in 0..layout.depth {
                    let cells = self.masked(simd, strip, line, selection);
                    all |= cells;
                    rows |= ((cells | (u64x8::splat(simd, 0) - cells)) >> 63) << line as u32;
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
            let word = |at| self.selected(selection, layout.locate(at, 0)) & layout.cells_of(at);
            left = 64 * top + word(top).trailing_zeros() as usize;
            right = 64 * bottom + word(bottom).ilog2() as usize;
            (top, bottom) = (0, 0);
        }
        Some(Bounds::between((left, top), (right, bottom)))
    }

    /// Whether any cell of `strips` differs from that of `other`, which has the same shape.
    pub fn differs(&self, other: &Self, strips: &[Strip]) -> bool {
        dispatch!(simd => {
            for strip in strips {
                let lines = strip.own * self.planes..(strip.own + self.layout.depth) * self.planes;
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
    fn masked<S: Simd>(&self, simd: S, strip: &Strip, line: usize, cells: &Selection) -> u64x8<S> {
        let mut any = u64x8::splat(simd, 0);
        for plane in cells.planes.clone() {
            let background = (cells.background >> plane & 1).wrapping_neg();
            any |= self.lines[(strip.own + line) * self.planes + plane].load(simd) ^ background;
        }
        (any ^ cells.flip) & self.layout.inside[strip.inside + line].load(simd)
    }
}

impl VectorLine {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }
}
