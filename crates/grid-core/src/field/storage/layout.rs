//! Where each word of a field lies in memory.
//!
//! A *word* is 64 cells of one row. A *line* is eight words, its *lanes*, and fills a cache line.
//! A *strip* is a part of the field one word wide and up to 256 rows high, and a *band* is a row of
//! strips. A strip's rows are dealt to the lanes of a few lines, the first eighth to lane 0 and so
//! on. This is a strip of 24 rows:
//!
//! ```text
//!          lane  0   1   2   3   4   5   6   7
//! ghost line     ^   2   5   8  11  14  17  20      ^ is the row above the strip
//! line 0         0   3   6   9  12  15  18  21
//! line 1         1   4   7  10  13  16  19  22
//! line 2         2   5   8  11  14  17  20  23
//! ghost line     3   6   9  12  15  18  21   v      v is the row below it
//! ```
//!
//! The row above or below is then simply the previous or the next line, so a sweep needs only
//! aligned loads, and can keep the rows that it has added up in registers.
//!
//! A *ghost* is a copy of cells that lie elsewhere, or of what lies beyond the edge. Each strip has
//! two ghost lines at either end. Each band has one ghost strip, which stands both west of its
//! first strip and east of its last. Sweeps therefore know no edges.

use std::ops::Range;

use super::reach::MOST_REACH;
use crate::bits::low_bits;

pub(in crate::field) const LANES: usize = 8;
/// The ghost lines at each end of a strip.
pub(in crate::field) const GHOSTS: usize = MOST_REACH;
/// The most lines in a strip. Smaller strips would sleep more often, but have more ghosts.
const MOST_DEPTH: usize = 32;

/// Eight words of one plane: a cache line, and the widest vector.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(in crate::field) struct VectorLine(pub [u64; LANES]);

impl VectorLine {
    pub const EMPTY: Self = Self([0; LANES]);
}

/// Where a strip and those beside it start: the index of each one's first line that is no ghost.
#[derive(Clone, Copy)]
pub(in crate::field) struct Strip {
    pub west: usize,
    pub own: usize,
    pub east: usize,
    /// Where the strip's masks start in [`Layout::inside`].
    pub inside: usize,
}

/// The strips of a field of some size. All sheets of a field share one layout.
pub(in crate::field) struct Layout {
    pub width: usize,
    pub height: usize,
    /// Whether the field is one row whose words are stacked like rows, so that they fill the
    /// lanes. That suits only rules that look neither up nor down.
    pub folded: bool,
    /// The strips in a band, without its ghost strip.
    pub columns: usize,
    pub bands: usize,
    /// The lines in a strip, without its ghost lines.
    pub depth: usize,
    /// 2^63 divided by the depth, rounded up: multiplying is much faster than dividing.
    per_depth: u64,
    /// All but the ghost strips, in reading order.
    pub strips: Vec<Strip>,
    /// Which cells of a strip belong to the field, for up to four kinds of strip. A few spare lines
    /// follow, so that a sweep can take as many as a strip has with its ghosts.
    pub inside: Vec<VectorLine>,
}

/// The columns, bands and depth for a field of this size.
fn shape(width: usize, height: usize, folded: bool) -> (usize, usize, usize) {
    let (columns, rows) =
        if folded { (1, width.div_ceil(64)) } else { (width.div_ceil(64), height) };
    let bands = rows.div_ceil(LANES * MOST_DEPTH);
    // Ghost lines are made from as many of the strip's own.
    let least_depth = if folded { 1 } else { GHOSTS };
    (columns, bands, rows.div_ceil(LANES * bands).max(least_depth))
}

impl Layout {
    pub fn new(width: usize, height: usize, folded: bool) -> Self {
        let (columns, bands, depth) = shape(width, height, folded);
        let (strips, inside) =
            (Vec::with_capacity(columns * bands), Vec::with_capacity(4 * depth + 2 * GHOSTS));
        let per_depth = (1_u64 << 63).div_ceil(depth as u64);
        let mut layout =
            Self { width, height, folded, columns, bands, depth, per_depth, strips, inside };
        let mut kinds = [None; 4];
        for band in 0..bands {
            for column in 0..columns {
                let (last_band, last_column) = (band + 1 == bands, column + 1 == columns);
                let kind = 2 * usize::from(last_band) + usize::from(last_column);
                let inside = *kinds[kind].get_or_insert_with(|| layout.add_inside(band, column));
                let own = layout.start(band, column);
                let (west, east) = match (folded, last_column) {
                    (true, _) => (own - 1, own + 1),
                    (false, true) => (own - layout.strip_length(), layout.ghost_strip(band)),
                    (false, false) => (own - layout.strip_length(), own + layout.strip_length()),
                };
                layout.strips.push(Strip { west, own, east, inside });
            }
        }
        layout.inside.extend([VectorLine::EMPTY; 2 * GHOSTS]);
        layout
    }

    /// The width and height that a field of this size could have in the same lines.
    pub fn rounded_up(width: usize, height: usize, folded: bool) -> (usize, usize) {
        let (columns, bands, depth) = shape(width, height, folded);
        let rows = bands * depth * LANES;
        if folded { (64 * rows, 1) } else { (64 * columns, rows) }
    }

    /// The lines that one plane of this size takes, ghosts included.
    pub fn lines_for(width: usize, height: usize, folded: bool) -> usize {
        let (columns, bands, depth) = shape(width, height, folded);
        // A folded strip's eastern neighbour ends one line after it.
        (columns + 1).saturating_mul(bands).saturating_mul(depth + 2 * GHOSTS).saturating_add(1)
    }

    pub fn lines(&self) -> usize {
        Self::lines_for(self.width, self.height, self.folded)
    }

    #[inline]
    pub fn strip_length(&self) -> usize {
        self.depth + 2 * GHOSTS
    }

    #[inline]
    pub fn ghost_strip(&self, band: usize) -> usize {
        band * (self.columns + 1) * self.strip_length() + GHOSTS
    }

    #[inline]
    pub fn start(&self, band: usize, column: usize) -> usize {
        self.ghost_strip(band) + (column + 1) * self.strip_length()
    }

    /// The line and lane of word `word` of row `y`.
    #[inline]
    pub fn locate(&self, word: usize, y: usize) -> (usize, usize) {
        let (column, row) = if self.folded { (0, word) } else { (word, y) };
        let (line, lane) = self.locate_row(row);
        (line + column * self.strip_length(), lane)
    }

    /// Cuts word `word` of some rows into runs that lie in one lane of successive lines, and gives
    /// each run's rows, first line and lane.
    #[inline]
    pub fn runs(
        &self,
        word: usize,
        mut rows: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, usize, usize)> {
        std::iter::from_fn(move || {
            let first = rows.next()?;
            let (line, lane) = self.locate(word, first);
            rows.start = rows.end.min((self.lanes_before(first) + 1) * self.depth);
            Some((first..rows.start, line, lane))
        })
    }

    /// The line and lane of a row's word in the first column.
    #[inline]
    pub fn locate_row(&self, row: usize) -> (usize, usize) {
        let lanes = self.lanes_before(row);
        (self.start(lanes / LANES, 0) + row - lanes * self.depth, lanes % LANES)
    }

    #[inline]
    fn lanes_before(&self, row: usize) -> usize {
        ((row as u128 * u128::from(self.per_depth)) >> 63) as usize
    }

    /// The bits of a row's word `word` that are cells of the field.
    #[inline]
    pub fn cells_of(&self, word: usize) -> u64 {
        low_bits(self.width.saturating_sub(64 * word).min(64))
    }

    fn add_inside(&mut self, band: usize, column: usize) -> usize {
        let (first_row, cells) = (band * LANES * self.depth, self.cells_of(column));
        for line in 0..self.depth {
            let word = |lane| match first_row + lane * self.depth + line {
                row if self.folded => self.cells_of(row),
                row if row < self.height => cells,
                _ => 0,
            };
            self.inside.push(VectorLine(std::array::from_fn(word)));
        }
        self.inside.len() - self.depth
    }
}
