//! How a rule reads the cells around a word, wherever those are stored.

/// One plane, seen from a word of cells. It loads only what is asked for.
pub trait View<W>: Copy {
    /// The cells `dx` to the east and `dy` to the south, where both are from -2 to 2.
    fn at(self, dx: i64, dy: i64) -> W;

    /// The view of the plane that comes `planes` after this one.
    fn later(self, planes: usize) -> Self;

    /// The row `dy` to the south, from -1 to 1, if its sums are at hand already.
    #[inline(always)]
    fn summed_row(self, _dy: i64) -> Option<SummedRow<W>> {
        None
    }
}

/// Three cells side by side, with sums that the rows above and below can share.
#[derive(Clone, Copy)]
pub struct SummedRow<W> {
    /// From west to east.
    pub cells: [W; 3],
    /// The sum of all three, as (low, high).
    pub sum: (W, W),
    /// The sum of the outer two.
    pub sides: (W, W),
}

impl<W: Copy> SummedRow<W> {
    #[inline(always)]
    pub fn map<T>(self, convert: impl Fn(W) -> T) -> SummedRow<T> {
        let Self { cells: [west, centre, east], sum, sides } = self;
        SummedRow {
            cells: [convert(west), convert(centre), convert(east)],
            sum: (convert(sum.0), convert(sum.1)),
            sides: (convert(sides.0), convert(sides.1)),
        }
    }
}

/// The view of a word on which no rule runs directly. It has no values.
#[derive(Clone, Copy)]
pub enum NoView {}

impl<W> View<W> for NoView {
    fn at(self, _: i64, _: i64) -> W {
        match self {}
    }

    fn later(self, _: usize) -> Self {
        self
    }
}
