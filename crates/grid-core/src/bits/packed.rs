//! A word of up to 128 cells in two ordinary registers, for a field that is small enough.
//!
//! The cells alternate between the registers, so that no shift has to carry from one to the other.
//! A cell's neighbour is the same bit of the other register, or that register shifted by one:
//!
//! ```text
//! cells   0 1 2 3 4 5 6 7 ...
//! even    0   2   4   6
//! odd       1   3   5   7
//! ```

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::truth_table::TruthTable;
use super::view::NoView;
use super::word::Word;
use crate::sealed::Sealed;

/// A line of 128 cells, with the even ones apart from the odd ones. Cells beyond its ends are clear.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Packed {
    even: u64,
    odd: u64,
}

/// Mask `n` alternates runs of 2^`n` ones with as many zeros.
const RUNS: [u64; 6] = [!0 / 3, !0 / 5, !0 / 17, !0 / 257, !0 / 65_537, !0 >> 32];

impl Packed {
    pub fn new(cells: u128) -> Self {
        let gather = |bits: u64| {
            (0..5).fold(bits & RUNS[0], |bits, n| (bits | bits >> (1 << n)) & RUNS[n + 1])
        };
        let half = |cells: u128| gather(cells as u64) | gather((cells >> 64) as u64) << 32;
        Self { even: half(cells), odd: half(cells >> 1) }
    }

    pub fn cells(self) -> u128 {
        let spread =
            |bits: u64| (0..5).rfold(bits & RUNS[5], |bits, n| (bits | bits << (1 << n)) & RUNS[n]);
        let half = |bits: u64| u128::from(spread(bits)) | u128::from(spread(bits >> 32)) << 64;
        half(self.even) | half(self.odd) << 1
    }

    /// The cells that are `2 * pairs` earlier, and those that are as many later.
    #[inline(always)]
    pub fn around(self, pairs: u32) -> [Self; 2] {
        let Self { even, odd } = self;
        [
            Self { even: even.wrapping_shl(pairs), odd: odd.wrapping_shl(pairs) },
            Self { even: even.wrapping_shr(pairs), odd: odd.wrapping_shr(pairs) },
        ]
    }

    /// The cells that are `dx` later, for a `dx` from -2 to 2.
    #[inline(always)]
    pub fn beside(self, dx: i64) -> Self {
        match dx {
            ..=-2 => self.around(1)[0],
            -1 => Self { even: self.odd << 1, odd: self.even },
            0 => self,
            1 => Self { even: self.odd, odd: self.even >> 1 },
            2.. => self.around(1)[1],
        }
    }

    /// Compares only the even cells, which is enough to tell most unequal words apart.
    #[inline(always)]
    pub fn may_equal(self, other: Self) -> bool {
        self.even == other.even
    }

    #[inline(always)]
    pub fn population(self) -> u64 {
        u64::from(self.even.count_ones()) + u64::from(self.odd.count_ones())
    }
}

impl Sealed for Packed {}

impl Word for Packed {
    type View = NoView;

    #[inline(always)]
    fn filled(self, bits: u64) -> Self {
        Self { even: bits, odd: bits }
    }

    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
        let half = |inputs: [u64; 9]| {
            let output = |cell: u32| table.output(inputs.map(|bits| bits >> cell & 1 == 1));
            (0..64).rfold(0, |bits, cell| bits << 1 | u64::from(output(cell)))
        };
        Self {
            even: half(inputs.map(|input| input.even)),
            odd: half(inputs.map(|input| input.odd)),
        }
    }
}

impl Not for Packed {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even: !self.even, odd: !self.odd }
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $operator for Packed {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }

        impl $assigning for Packed {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

gate!(BitAnd, bitand, BitAndAssign, bitand_assign);
gate!(BitOr, bitor, BitOrAssign, bitor_assign);
gate!(BitXor, bitxor, BitXorAssign, bitxor_assign);
