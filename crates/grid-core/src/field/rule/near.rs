//! What a rule sees of one plane.

use super::count::Count;
use crate::bits::{Row, Sum, Word};
use crate::geometry::Neighbourhood;

/// A row with the sum of each cell's two neighbours in it, as (low, high).
#[derive(Clone, Copy)]
pub(in crate::field) struct SummedRow<W> {
    row: Row<W>,
    sides: (W, W),
}

impl<W: Word> SummedRow<W> {
    #[inline(always)]
    pub fn of(span: &W::Span) -> Self {
        let row = Row::<W>::of(span);
        Self { row, sides: (row.west ^ row.east, row.west & row.east) }
    }
}

/// One plane, as seen from a cell: what each name in a [`stencil!`](crate::stencil!)'s square
/// brackets stands for.
pub struct Near<W: Word> {
    /// The cell itself.
    pub here: W,
    /// The rows from one above to one below, whose sums a sweep carries from cell to cell.
    rows: [Row<W>; 3],
    sides: (W, W),
    /// The rows from two above to two below. What a rule does not read is never loaded.
    spans: [W::Span; 5],
}

impl<W: Word> Near<W> {
    #[inline(always)]
    pub(in crate::field) fn new(spans: [W::Span; 5]) -> Self {
        Self::with_rows(
            [SummedRow::of(&spans[1]), SummedRow::of(&spans[2]), SummedRow::of(&spans[3])],
            spans,
        )
    }

    #[inline(always)]
    pub(in crate::field) fn with_rows([a, b, c]: [SummedRow<W>; 3], spans: [W::Span; 5]) -> Self {
        Self { here: b.row.centre, rows: [a.row, b.row, c.row], sides: b.sides, spans }
    }

    /// The cell `dx` to the east and `dy` to the south. Panics unless both are from -2 to 2.
    #[inline(always)]
    #[track_caller]
    pub fn at(&self, dx: i64, dy: i64) -> W {
        assert!(
            (-2..=2).contains(&dx) && (-2..=2).contains(&dy),
            "a rule sees at most 2 cells away"
        );
        W::beside(&self.spans[(dy + 2) as usize], dx)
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
        let [above, _, below] = &self.rows;
        Count::of_sum(Sum::of_three((above.low, above.high), self.sides, (below.low, below.high)))
    }

    /// How many of the cells of `neighbourhood` are set.
    #[inline(always)]
    pub fn count(&self, neighbourhood: Neighbourhood) -> Count<W> {
        Count::of_sum(Sum::neighbours(neighbourhood, &self.rows))
    }
}
