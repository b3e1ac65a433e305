//! What a rule sees of one plane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::count::Count;
use crate::bits::{Row, Sum, View, Word};
use crate::field::storage::reach::MOST_REACH;
use crate::geometry::Neighbourhood;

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
    /// Both must be from -2 to 2. Any other offset makes the run fail.
    #[inline(always)]
    pub fn at(&self, dx: i64, dy: i64) -> W {
        let within = -(MOST_REACH as i64)..=MOST_REACH as i64;
        if !(within.contains(&dx) && within.contains(&dy)) {
            std::hint::cold_path();
            self.view.note_too_far(dx, dy);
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
        let (a, b, c) = (self.row(-1), self.row(0), self.row(1));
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
        Count::of_sum(Sum::neighbours(neighbourhood, &[self.row(-1), self.row(0), self.row(1)]))
    }

    #[inline(always)]
    fn row(&self, dy: i64) -> Row<W> {
        match self.view.summed_row(dy) {
            Some(row) => row,
            None => Row::new(self.view.at(-1, dy), self.view.at(0, dy), self.view.at(1, dy)),
        }
    }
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

crate::debug::summarise!([W: Word] Near<W>);
