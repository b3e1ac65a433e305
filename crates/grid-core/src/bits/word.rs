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

impl Sealed for u128 {}

/// A plane of a small field, in two ordinary registers.
#[doc(hidden)]
impl Word for u128 {
    type View = NoView;

    #[inline(always)]
    fn filled(self, bits: u64) -> Self {
        Self::from(bits) << 64 | Self::from(bits)
    }

    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
        let output = |cell: u32| table.output(inputs.map(|bits| bits >> cell & 1 == 1));
        (0..128).rfold(0, |bits, cell| bits << 1 | Self::from(output(cell)))
    }
}

/// Implements `&`, `|` and `^` for a word, with their assigning forms. All three have the same
/// body, which gets the two words and the operator as a function.
macro_rules! binary_operators {
    ([$($generics:tt)*] $type:ty, $operator:ident $method:ident $assigning:ident $assign:ident,
     |$a:ident, $b:ident, $gate:ident| $body:expr) => {
        impl<$($generics)*> std::ops::$operator for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b, $gate) = (self, other, std::ops::$operator::$method);
                $body
            }
        }

        impl<$($generics)*> std::ops::$assigning for $type {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$operator::$method(*self, other);
            }
        }
    };
    ($generics:tt $type:ty, $($body:tt)*) => {
        binary_operators!($generics $type, BitAnd bitand BitAndAssign bitand_assign, $($body)*);
        binary_operators!($generics $type, BitOr bitor BitOrAssign bitor_assign, $($body)*);
        binary_operators!($generics $type, BitXor bitxor BitXorAssign bitxor_assign, $($body)*);
    };
}

pub(crate) use binary_operators;
