//! How a rule reads the cells around a word, wherever those are stored.

/// One plane, seen from a word of cells. It loads only what is asked for.
pub trait View<W>: Copy {
    /// The cells `dx` to the east and `dy` to the south, where both are from -2 to 2.
    fn at(self, dx: i64, dy: i64) -> W;

    /// Hears of any other offset, since a rule has no way to return an error.
    #[inline(always)]
    fn note_too_far(self, _dx: i64, _dy: i64) {}

    /// The view of the plane that comes `planes` after this one.
    fn later(self, planes: usize) -> Self;

    /// The row `dy` to the south, from -1 to 1, if its sums are at hand already.
    #[inline(always)]
    fn summed_row(self, _dy: i64) -> Option<Row<W>> {
        None
    }
}

/// A word of cells in a row, with each cell's west and east neighbour moved into that cell's bit,
/// and with sums that the rows above and below can share. The compiler drops what is not used.
#[derive(Clone, Copy, Debug)]
pub struct Row<W> {
    pub west: W,
    pub centre: W,
    pub east: W,
    /// The low and the high digit of `west + centre + east`.
    pub low: W,
    pub high: W,
    /// The same two digits of `west + east`.
    pub sides: (W, W),
}

impl<W: Copy> Row<W> {
    #[inline(always)]
    pub fn map<T>(self, to: impl Fn(W) -> T) -> Row<T> {
        let Self { west, centre, east, low, high, sides } = self;
        let (low, high, sides) = (to(low), to(high), (to(sides.0), to(sides.1)));
        Row { west: to(west), centre: to(centre), east: to(east), low, high, sides }
    }
}

/// The view of a word on which no rule runs directly. It has no values.
#[derive(Clone, Copy, Debug)]
pub enum NoView {}

impl<W> View<W> for NoView {
    fn at(self, _: i64, _: i64) -> W {
        match self {}
    }

    fn later(self, _: usize) -> Self {
        self
    }
}
