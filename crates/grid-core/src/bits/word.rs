//! A word: many cells side by side, on which logic gates act at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::truth_table::TruthTable;
use super::view::{NoView, View};
use crate::sealed::Sealed;

/// A yes or no for each of many cells. In a [`stencil!`](crate::stencil!), think of it as the
/// `bool` of one cell, and combine it with `&`, `|`, `^` and `!`.
pub trait Word:
    Sealed
    + Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// `yes` for the cells that are set, and `no` for the others.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        no ^ self & (yes ^ no)
    }

    /// These cells if `condition` holds, and otherwise none.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        self & self.filled(u64::from(condition).wrapping_neg())
    }

    /// What a rule that runs on this word reads its planes through.
    #[doc(hidden)]
    type View: View<Self>;

    /// A word of the same kind with `bits` in every lane.
    #[doc(hidden)]
    fn filled(self, bits: u64) -> Self;

    /// Each cell's entry in `table`. The first input is the highest bit of the index.
    #[doc(hidden)]
    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self;

    /// Any function of three inputs, where the processor does that in one instruction.
    /// Bit `4a + 2b + c` of `TABLE` is the output.
    ///
    /// The compiler finds some of these by itself, but misses those with a shared subexpression.
    #[doc(hidden)]
    #[inline(always)]
    fn gate<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Option<Self> {
        None
    }

    /// `a | b & c`, kept as one gate where the optimiser would rearrange it into a longer chain.
    #[doc(hidden)]
    #[inline(always)]
    fn or_and(a: Self, b: Self, c: Self) -> Self {
        Self::gate::<0xF8>(a, b, c).unwrap_or(a | b & c)
    }

    /// The low and high bit of `a + b + c`.
    #[doc(hidden)]
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        match (Self::gate::<0x96>(a, b, c), Self::gate::<0xE8>(a, b, c)) {
            (Some(low), Some(high)) => (low, high),
            _ => {
                let odd = a ^ b;
                (odd ^ c, a & b | odd & c)
            }
        }
    }
}

impl Sealed for bool {}

/// One cell.
impl Word for bool {
    type View = NoView;

    #[inline]
    fn filled(self, bits: u64) -> bool {
        bits != 0
    }

    #[inline]
    fn look_up(table: &TruthTable, inputs: [bool; 9]) -> bool {
        table.output(inputs)
    }
}
