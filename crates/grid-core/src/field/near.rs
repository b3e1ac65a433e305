//! What a rule sees of one plane.

use super::count::Count;
use crate::bits::{Row, Sum, Word};
use crate::geometry::Neighbourhood;

/// The farthest that a rule can see, along either axis.
pub(super) const MOST_REACH: usize = 2;

/// One plane, as seen from a cell: what each name in a [`stencil!`](crate::stencil!)'s square
/// brackets stands for.
pub struct Near<W: Word> {
    /// The cell itself.
    pub here: W,
    /// The rows from one above to one below, whose sums a sweep carries from cell to cell.
    rows: [Row<W>; 3],
    /// The rows from two above to two below. What a rule does not read is never loaded.
    spans: [W::Span; 5],
}

impl<W: Word> Near<W> {
    #[inline(always)]
    pub(super) fn new(spans: [W::Span; 5]) -> Self {
        Self::with_rows([Row::of(&spans[1]), Row::of(&spans[2]), Row::of(&spans[3])], spans)
    }

    #[inline(always)]
    pub(super) fn with_rows(rows: [Row<W>; 3], spans: [W::Span; 5]) -> Self {
        Self { here: rows[1].centre, rows, spans }
    }

    /// The cell `dx` to the east and `dy` to the south. Panics unless both are from -2 to 2.
    #[inline(always)]
    #[track_caller]
    pub fn at(&self, dx: i64, dy: i64) -> W {
        match (dx, dy) {
            (-1, -1..=1) => self.rows[(dy + 1) as usize].west,
            (0, -1..=1) => self.rows[(dy + 1) as usize].centre,
            (1, -1..=1) => self.rows[(dy + 1) as usize].east,
            (-2..=2, -2..=2) => W::beside(&self.spans[(dy + 2) as usize], dx),
            _ => panic!("a rule sees at most 2 cells away"),
        }
    }

    /// The cell above.
    #[inline(always)]
    pub fn north(&self) -> W {
        self.rows[0].centre
    }

    /// The cell below.
    #[inline(always)]
    pub fn south(&self) -> W {
        self.rows[2].centre
    }

    /// The cell to the left.
    #[inline(always)]
    pub fn west(&self) -> W {
        self.rows[1].west
    }

    /// The cell to the right.
    #[inline(always)]
    pub fn east(&self) -> W {
        self.rows[1].east
    }

    /// The 3×3 cells with this one in the middle, in reading order.
    #[inline(always)]
    pub fn square(&self) -> [W; 9] {
        let [a, b, c] = &self.rows;
        [a.west, a.centre, a.east, b.west, b.centre, b.east, c.west, c.centre, c.east]
    }

    /// How many of the eight cells around are set.
    #[inline(always)]
    pub fn neighbours(&self) -> Count<W> {
        self.count(Neighbourhood::Moore)
    }

    /// How many of the cells of `neighbourhood` are set.
    #[inline(always)]
    pub fn count(&self, neighbourhood: Neighbourhood) -> Count<W> {
        Count::of_sum(Sum::neighbours(neighbourhood, &self.rows))
    }
}
