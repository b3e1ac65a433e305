//! Arithmetic on many counters at once, with one word for each binary digit (bit slicing).
//!
//! ```text
//! counters   5  0  9  12
//! word 0     1  0  1  0     the ones
//! word 1     0  0  0  0     the twos
//! word 2     1  0  0  1     the fours
//! word 3     0  0  1  1     the eights
//! ```
//!
//! Adding and comparing are then circuits of logic gates, each of which acts on a whole word.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::bits::{Bitmap, Row, Word};

/// The array of `$value` for each of four digits or vectors. It is written out, since a closure
/// might not be inlined.
macro_rules! each_of_four {
    (|$index:ident| $value:expr) => {
        each_of_four!($index, $value, 0 1 2 3)
    };
    ($index:ident, $value:expr, $($number:literal)*) => {
        [$({
            let $index: usize = $number;
            $value
        }),*]
    };
}

pub(super) use each_of_four;

/// Adds the eight cells around each cell of the middle row to the two low digits of a counter.
/// Gives the two low digits of the sum, and two carries that are each worth four.
#[inline(always)]
fn add_ring<W: Word>([above, middle, below]: &[Row<W>; 3], one: W, two: W) -> ([W; 2], [W; 2]) {
    let (low, high) = W::add3(middle.west, middle.east, one);
    let (one, carry) = W::add3(low, above.low, below.low);
    let (two, early_four) = W::add3(high, two, above.high);
    let (two, late_four) = W::add3(two, below.high, carry);
    ([one, two], [early_four, late_four])
}

/// A counter from 0 to 15 for each cell of a word, as its four binary digits, lowest first.
#[derive(Clone, Copy)]
pub(super) struct Counter<W>(pub [W; 4]);

impl<W: Word> Counter<W> {
    /// `value` where `mask` is set, and 0 elsewhere. A value past 15 counts as 15.
    #[inline(always)]
    pub fn masked(mask: W, value: u8) -> Self {
        let (value, none) = (value.min(15), mask.filled(0));
        Self(each_of_four!(|place| if value >> place & 1 == 1 { mask } else { none }))
    }

    /// The sum, which stops at 15.
    #[inline(always)]
    pub fn plus(mut self, other: Self) -> Self {
        let mut carry = self.0[0].filled(0);
        for (a, b) in self.0.iter_mut().zip(other.0) {
            (*a, carry) = (*a ^ b ^ carry, *a & b | (*a ^ b) & carry);
        }
        self.full_at(carry)
    }

    /// 15 where `mask` is set, and these counters elsewhere.
    #[inline(always)]
    fn full_at(self, mask: W) -> Self {
        Self(each_of_four!(|place| self.0[place] | mask))
    }

    /// Each counter with its neighbours added, stopping at 15.
    #[inline(always)]
    pub fn plus_ring(self, rows: &[Row<W>; 3]) -> Self {
        let [one, two, four, eight] = self.0;
        let ([one, two], [early, late]) = add_ring(rows, one, two);
        let (four, carry) = W::add3(early, four, late);
        Self([one, two, four, eight | carry]).full_at(eight & carry)
    }

    /// The cells of `known`, and those whose counter reaches 16 with its neighbours added.
    #[inline(always)]
    pub fn overflowing(self, rows: &[Row<W>; 3], known: W) -> W {
        let [one, two, four, eight] = self.0;
        let ((_, [early, late]), twelve) = (add_ring(rows, one, two), four & eight);
        // A counter of 12 or more needs one of the two carries, and one of 8 or more needs both.
        W::or_and(W::or_and(known, early, twelve), late, W::or_and(twelve, early, eight))
    }

    /// `value` where `mask` is set, and these counters elsewhere.
    #[inline(always)]
    pub fn replaced(self, mask: W, value: u8) -> Self {
        let new = Self::masked(mask, value);
        Self(each_of_four!(|place| self.0[place] & !mask | new.0[place]))
    }
}

impl<S: Simd> Counter<u64x8<S>> {
    /// The vector at `offset` of four bitmaps, one for each binary digit.
    #[inline(always)]
    pub fn load(simd: S, planes: &[Bitmap; 4], offset: usize) -> Self {
        Self(each_of_four!(|place| planes[place].load(simd, offset)))
    }
}
