//! Fills the ghosts around each strip, before a sweep reads them. This is where edges take effect.
//!
//! What goes where is worked out once for a run, and only for the ghosts that the rule reads.
//! [`layout`](super::layout) has a drawing of a strip with its ghosts.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::edges::PlaneEdges;
use super::layout::{GHOSTS, LANES, Layout, VectorLine};
use super::reach::Reads;
use super::sheet::Sheet;

/// A line of a sheet, and a lane of it.
type WordPlace = (usize, usize);

/// Copies cells from one column to another. Each is given by a line, and a bit of that line.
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
    /// For a torus. Each copies its bit in every word of a strip.
    columns: Vec<ColumnCopy>,
    /// For a folded torus, whose columns are single cells.
    cells: Vec<ColumnCopy>,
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
        self.reads = *reads;
        self.columns.clear();
        self.cells.clear();
        self.spare_rows.clear();
        self.above.clear();
        self.below.clear();
        for plane in 0..planes {
            let [west, east, north, south] = reads.distances(1 << plane);
            if west + east + north + south == 0 {
                continue;
            }
            let wraps = edges.wraps(plane) && !layout.folded;
            let planner = GhostPlanner { layout, planes, plane, wraps };
            if edges.wraps(plane) {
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
        for &ColumnCopy { from: (from, from_bit), to: (to, to_bit) } in &self.cells {
            let cell = lines[from].0[from_bit as usize / 64 % LANES] >> (from_bit % 64) & 1;
            let word = &mut lines[to].0[to_bit as usize / 64 % LANES];
            *word = *word & !(1 << (to_bit % 64)) | cell << (to_bit % 64);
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
    /// Whether the first and last rows meet. In a folded row they never do.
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
        let Layout { width, height, folded, bands, .. } = *self.layout;
        // The word that starts at this column is a ghost, which also stands west of the first.
        let (end, _) = Layout::rounded_up(width, height, folded);
        let west = (0..west).map(|far| ((2 * width - 1 - far) % width, end + 63 - far));
        let (copies, bands) =
            if folded { (&mut ghosts.cells, 1) } else { (&mut ghosts.columns, bands) };
        for (from, to) in west.chain((0..east).map(|far| (far % width, width + far))) {
            for band in 0..bands {
                let [from, to] = [from, to].map(|x| {
                    let (line, lane) = match (x < end, folded) {
                        (true, true) => self.layout.locate(x / 64, 0),
                        (true, false) => (self.layout.start(band, x / 64), 0),
                        // `fill_lines` takes the word past either end of the row from here.
                        (false, true) => (0, 0),
                        (false, false) => (self.layout.ghost_strip(band), 0),
                    };
                    (self.line(line), (64 * lane + x % 64) as u32)
                });
                copies.push(ColumnCopy { from, to });
            }
        }
    }

    fn fill_lines(&self, strip: usize, [north, south]: [usize; 2], ghosts: &mut Ghosts) {
        let Layout { height, bands, depth, .. } = *self.layout;
        let (band_rows, rows) = (depth * LANES, bands * depth * LANES);
        // Past the edge of any other field, the ghost strip has the right word.
        let wrapped = |row| match self.wraps {
            true => self.word(strip, row % height),
            false => (self.line(0), 0),
        };
        if self.wraps {
            let spare = height..rows.min(height + south);
            ghosts.spare_rows.extend(spare.map(|row| [wrapped(row), self.word(strip, row)]));
        }
        for band in 0..bands {
            let top = self.layout.ghost_strip(band) + strip * self.layout.strip_length();
            ghosts.above.extend((1..=north).map(|far| GhostLine {
                line: self.line(top - far),
                own: self.line(top + depth - far),
                outside: match band {
                    0 => wrapped(2 * height - far),
                    _ => self.word(strip, band * band_rows - far),
                },
            }));
            ghosts.below.extend((0..south).map(|far| GhostLine {
                line: self.line(top + depth + far),
                own: self.line(top + far),
                outside: match (band + 1) * band_rows + far {
                    row if row >= rows => wrapped(row),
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
}
