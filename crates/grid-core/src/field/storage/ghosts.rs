//! Fills the ghosts around each strip, before a sweep reads them. This is where edges take effect.
//!
//! What goes where is worked out once for a run, and only for the ghosts that the rule reads.
//! [`layout`](super::layout) has a drawing of a strip with its ghosts.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::edges::PlaneEdges;
use super::layout::{GHOSTS, LANES, Layout, VectorLine};
use super::reach::{PlaneSet, Reads};
use super::sheet::Sheet;

/// A line of a sheet, and a lane of it.
type WordPlace = (usize, usize);

/// Copies one bit of every word of a strip to another bit of another strip.
struct ColumnCopy {
    from: (usize, u32),
    to: (usize, u32),
}

/// A ghost line is one of its strip's own lines moved by a lane, with one word from outside.
struct GhostLine {
    line: usize,
    own: usize,
    outside: WordPlace,
}

/// The copies that refresh a sheet's ghosts, in the order in which they are made.
#[derive(Default)]
pub(in crate::field) struct Ghosts {
    /// What the copies were planned for. A stage that reads nothing needs none.
    reads: Reads,
    /// The planes that are a folded row and wrap around, which the lists below cannot do.
    rings: PlaneSet,
    columns: Vec<ColumnCopy>,
    /// From a torus's first rows to the unused ones after its last.
    spare_rows: Vec<[WordPlace; 2]>,
    above: Vec<GhostLine>,
    below: Vec<GhostLine>,
}

impl Ghosts {
    /// Plans the copies for a stage that `reads` a sheet of `planes`. Only `reads` may differ from
    /// one call to the next.
    pub fn plan(&mut self, layout: &Layout, planes: usize, edges: PlaneEdges, reads: &Reads) {
        if self.reads == *reads {
            return;
        }
        (self.reads, self.rings) = (*reads, 0);
        self.columns.clear();
        self.spare_rows.clear();
        self.above.clear();
        self.below.clear();
        for plane in 0..planes {
            let [west, east, north, south] = reads.distances(1 << plane);
            if west + east + north + south == 0 {
                continue;
            }
            self.rings |= PlaneSet::from(edges.wraps(plane) && layout.folded) << plane;
            let wraps = edges.wraps(plane) && !layout.folded;
            let planner = GhostPlanner { layout, planes, plane, wraps };
            if wraps {
                planner.wrap_columns([west, east], self);
            }
            // In a folded row, the word to the west is in the line above.
            let lines = if layout.folded { [west.min(1), east.min(1)] } else { [north, south] };
            // Only a torus has anything but background in its ghost strip, which is strip 0.
            for strip in usize::from(!wraps || west + east == 0)..=layout.columns {
                planner.fill_lines(strip, lines, self);
            }
        }
    }

    #[inline(always)]
    pub fn refresh<S: Simd>(&self, simd: S, sheet: &mut Sheet) {
        if sheet.ghost_background != sheet.background {
            sheet.fill_ghost_strips();
        }
        if self.rings != 0 {
            sheet.wrap_folded_row(self.rings);
        }
        let (planes, depth, lines) = (sheet.planes, sheet.layout.depth, &mut sheet.lines[..]);
        for &ColumnCopy { from: (mut from, from_bit), to: (mut to, to_bit) } in &self.columns {
            let up = u64x8::splat(simd, to_bit.saturating_sub(from_bit).into());
            let down = u64x8::splat(simd, from_bit.saturating_sub(to_bit).into());
            let bit = u64x8::splat(simd, 1 << to_bit);
            for _ in 0..depth {
                let (cells, old) = (lines[from].load(simd) << up >> down, lines[to].load(simd));
                lines[to].0 = *(old & !bit | cells & bit);
                (from, to) = (from + planes, to + planes);
            }
        }
        for &[from, to] in &self.spare_rows {
            lines[to.0].0[to.1 % LANES] = lines[from.0].0[from.1 % LANES];
        }
        for &GhostLine { line, own, outside } in &self.above {
            let outside = u64x8::splat(simd, lines[outside.0].0[outside.1 % LANES]);
            lines[line].0 = *outside.slide::<7>(lines[own].load(simd));
        }
        for &GhostLine { line, own, outside } in &self.below {
            let outside = u64x8::splat(simd, lines[outside.0].0[outside.1 % LANES]);
            lines[line].0 = *lines[own].load(simd).slide::<1>(outside);
        }
    }
}

/// Works out the copies for one plane.
struct GhostPlanner<'a> {
    layout: &'a Layout,
    planes: usize,
    plane: usize,
    wraps: bool,
}

impl GhostPlanner<'_> {
    fn line(&self, of_layout: usize) -> usize {
        of_layout * self.planes + self.plane
    }

    fn word(&self, strip: usize, row: usize) -> WordPlace {
        let (line, lane) = self.layout.locate_row(row);
        (self.line(line + strip * self.layout.strip_length() - self.layout.strip_length()), lane)
    }

    /// The last columns go to before the first, and the first to after the last.
    fn wrap_columns(&self, [west, east]: [usize; 2], ghosts: &mut Ghosts) {
        let (layout, width) = (self.layout, self.layout.width);
        let ghost_strip = 64 * layout.columns;
        let west = (0..west).map(|far| ((2 * width - 1 - far) % width, ghost_strip + 63 - far));
        for (from, to) in west.chain((0..east).map(|far| (far % width, width + far))) {
            for band in 0..layout.bands {
                let start = |x| {
                    if x < ghost_strip {
                        layout.start(band, x / 64)
                    } else {
                        layout.ghost_strip(band)
                    }
                };
                let [from, to] = [from, to].map(|x| (self.line(start(x)), x as u32 % 64));
                ghosts.columns.push(ColumnCopy { from, to });
            }
        }
    }

    fn fill_lines(&self, strip: usize, [north, south]: [usize; 2], ghosts: &mut Ghosts) {
        let Layout { height, bands, depth, .. } = *self.layout;
        let (band_rows, rows) = (depth * LANES, bands * depth * LANES);
        // Past the edge of any other field, the ghost strip has the right word.
        let wrapped = |row, edge| match self.wraps {
            true => self.word(strip, row % height),
            false => (self.line(0), edge),
        };
        if self.wraps {
            let spare = height..rows.min(height + south);
            ghosts.spare_rows.extend(spare.map(|row| [wrapped(row, 0), self.word(strip, row)]));
        }
        for band in 0..bands {
            let top = self.layout.ghost_strip(band) + strip * self.layout.strip_length();
            ghosts.above.extend((1..=north).map(|far| GhostLine {
                line: self.line(top - far),
                own: self.line(top + depth - far),
                outside: match band {
                    0 => wrapped(2 * height - far, 0),
                    _ => self.word(strip, band * band_rows - far),
                },
            }));
            ghosts.below.extend((0..south).map(|far| GhostLine {
                line: self.line(top + depth + far),
                own: self.line(top + far),
                outside: match (band + 1) * band_rows + far {
                    row if row >= rows => wrapped(row, 1),
                    row => self.word(strip, row),
                },
            }));
        }
    }
}

impl Sheet {
    fn fill_ghost_strips(&mut self) {
        let mut stale =
            std::mem::replace(&mut self.ghost_background, self.background) ^ self.background;
        while stale != 0 {
            let plane = stale.trailing_zeros() as usize;
            let background = VectorLine([self.background_word(plane); LANES]);
            for band in 0..self.layout.bands {
                let first = self.layout.ghost_strip(band) - GHOSTS;
                for line in first..first + self.layout.strip_length() {
                    self.lines[line * self.planes + plane] = background;
                }
            }
            stale &= stale - 1;
        }
    }

    /// Copies the first cells of a folded row to after the last, and the last to before the first.
    fn wrap_folded_row(&mut self, planes: PlaneSet) {
        let Layout { width, bands, depth, .. } = *self.layout;
        let end = 64 * bands * depth * LANES;
        for plane in (0..self.planes).filter(|plane| planes >> plane & 1 == 1) {
            let cell = |x| self.cells_from(plane, if x < width { x } else { x % width }, 0) & 1;
            let before = cell(width - 1) << 63 | cell(width.max(2) - 2) << 62;
            let first = cell(0) | cell(1) << 1;
            for (x, cell) in [(width, first & 1), (width + 1, first >> 1)] {
                let word = if x < end {
                    self.word_mut(plane, x / 64, 0)
                } else {
                    &mut self.lines[plane].0[1]
                };
                *word = *word & !(1 << (x % 64)) | cell << (x % 64);
            }
            self.lines[plane].0[0] = before;
        }
    }
}
