//! What a rule sees of one plane.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::count::Count;
use crate::bits::{Row, Sum, SummedRow, View, Word};
use crate::error::Error;
use crate::field::storage::reach::MOST_REACH;
use crate::geometry::Neighbourhood;

thread_local! {
    /// The latest offset that was too far for [`Near::at`], which has no way to return an error.
    static TOO_FAR: Cell<Option<(i64, i64)>> = const { Cell::new(None) };
}

/// Fails if a rule has looked too far since the last call on this thread.
#[inline]
pub(in crate::field) fn check_offsets() -> Result<(), Error> {
    TOO_FAR.take().map_or(Ok(()), |(dx, dy)| {
        Err(Error::limit(format!("`at({dx}, {dy})` in a rule"), "2 cells each way in one stage"))
    })
}

/// Adds up three cells that lie side by side.
#[inline(always)]
pub(in crate::field) fn summed<W: Word>(west: W, centre: W, east: W) -> SummedRow<W> {
    let (sum, sides) = (W::add3(west, east, centre), (west ^ east, west & east));
    SummedRow { cells: [west, centre, east], sum, sides }
}

/// One plane, as seen from a cell: what each name in a [`stencil!`](crate::stencil!)'s square
/// brackets stands for.
pub struct Near<W: Word> {
    /// The cell itself.
    pub here: W,
    view: W::View,
}

impl<W: Word> Near<W> {
    #[inline(always)]
    pub(super) fn new(view: W::View) -> Self {
        Self { here: view.at(0, 0), view }
    }

    /// The cell `dx` to the east and `dy` to the south, which may be known only at run time.
    ///
    /// Both must be from -2 to 2. A larger number in the rule's text does not compile, and any
    /// other offset that is too far makes the run fail.
    #[inline(always)]
    pub fn at(&self, dx: i64, dy: i64) -> W {
        let within = -(MOST_REACH as i64)..=MOST_REACH as i64;
        if !(within.contains(&dx) && within.contains(&dy)) {
            std::hint::cold_path();
            TOO_FAR.set(Some((dx, dy)));
            return self.here;
        }
        self.view.at(dx, dy)
    }

    /// The cell above.
    #[inline(always)]
    pub fn north(&self) -> W {
        self.view.at(0, -1)
    }

    /// The cell below.
    #[inline(always)]
    pub fn south(&self) -> W {
        self.view.at(0, 1)
    }

    /// The cell to the left.
    #[inline(always)]
    pub fn west(&self) -> W {
        self.view.at(-1, 0)
    }

    /// The cell to the right.
    #[inline(always)]
    pub fn east(&self) -> W {
        self.view.at(1, 0)
    }

    /// The 3×3 cells with this one in the middle, in reading order.
    #[inline(always)]
    pub fn square(&self) -> [W; 9] {
        let ([a, b, c], [d, e, f], [g, h, i]) =
            (self.row(-1).cells, self.row(0).cells, self.row(1).cells);
        [a, b, c, d, e, f, g, h, i]
    }

    /// How many of the eight cells around are set.
    #[inline(always)]
    pub fn neighbours(&self) -> Count<W> {
        Count::of_sum(Sum::of_three(self.row(-1).sum, self.row(0).sides, self.row(1).sum))
    }

    /// How many of the cells of `neighbourhood` are set.
    #[inline(always)]
    pub fn count(&self, neighbourhood: Neighbourhood) -> Count<W> {
        let rows = [plain(self.row(-1)), plain(self.row(0)), plain(self.row(1))];
        Count::of_sum(Sum::neighbours(neighbourhood, &rows))
    }

    #[inline(always)]
    fn row(&self, dy: i64) -> SummedRow<W> {
        match self.view.summed_row(dy) {
            Some(row) => row,
            None => summed(self.view.at(-1, dy), self.view.at(0, dy), self.view.at(1, dy)),
        }
    }
}

#[inline(always)]
fn plain<W: Word>(row: SummedRow<W>) -> Row<W> {
    let SummedRow { cells: [west, centre, east], sum: (low, high), .. } = row;
    Row { west, centre, east, low, high }
}

/// `!plane` is `!plane.here`.
impl<W: Word> Not for &Near<W> {
    type Output = W;

    #[inline(always)]
    fn not(self) -> W {
        !self.here
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident) => {
        /// A plane on the left stands for its cell [`here`](Near::here).
        impl<W: Word> $operator<W> for &Near<W> {
            type Output = W;

            #[inline(always)]
            fn $method(self, other: W) -> W {
                self.here.$method(other)
            }
        }

        /// Two planes stand for their cells [`here`](Near::here).
        impl<W: Word> $operator<&Near<W>> for &Near<W> {
            type Output = W;

            #[inline(always)]
            fn $method(self, other: &Near<W>) -> W {
                self.here.$method(other.here)
            }
        }
    };
}

gate!(BitAnd, bitand);
gate!(BitOr, bitor);
gate!(BitXor, bitxor);
