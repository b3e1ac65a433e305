//! A word: many cells side by side, on which logic gates act at once.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::truth_table::{TruthTable, look_up_by_shuffles};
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

    /// A word together with the two cells on either side of each of its cells.
    #[doc(hidden)]
    type Span: Copy;

    /// The cells `dx` to the east of the span's own, for a `dx` from -2 to 2.
    #[doc(hidden)]
    fn beside(span: &Self::Span, dx: i64) -> Self;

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

/// A word that is a vector of 64-cell lanes. Its span is the lanes to the west, itself, and the
/// lanes to the east.
pub(crate) trait Vector<S: Simd>:
    Word<Span = [Self; 3]> + SimdInt<S, Element = u64>
{
    /// The words from `lane` on, which is a multiple of the vector's length.
    fn read(simd: S, words: &[u64; 8], lane: usize) -> Self;
}

impl Sealed for bool {}

/// One cell.
impl Word for bool {
    type Span = [bool; 5];

    #[inline]
    fn beside(span: &[bool; 5], dx: i64) -> bool {
        span[(dx + 2) as usize]
    }

    #[inline]
    fn filled(self, bits: u64) -> bool {
        bits != 0
    }

    #[inline]
    fn look_up(table: &TruthTable, inputs: [bool; 9]) -> bool {
        table.output(inputs)
    }
}

macro_rules! word {
    ($vector:ident, $bytes:ident, $signed:ident, $instruction:ident) => {
        impl<S: Simd> Sealed for $vector<S> {}

        impl<S: Simd> Vector<S> for $vector<S> {
            #[inline(always)]
            fn read(simd: S, words: &[u64; 8], lane: usize) -> Self {
                Self::load_array_ref(simd, &words.as_chunks().0[lane / Self::LEN])
            }
        }

        impl<S: Simd> Word for $vector<S> {
            type Span = [Self; 3];

            #[inline(always)]
            fn beside(span: &[Self; 3], dx: i64) -> Self {
                // With no branch, a rule's loop over offsets is small enough to be unrolled.
                let (first, cells) = (usize::from(dx >= 0), dx as u32 % 64);
                span[first] >> cells | span[first + 1] << 1 << (63 - cells)
            }

            #[inline(always)]
            fn filled(self, bits: u64) -> Self {
                Self::splat(self.simd, bits)
            }

            #[inline(always)]
            fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
                look_up_by_shuffles!(table, inputs, $bytes, $signed)
            }

            #[inline(always)]
            #[allow(unused_variables, reason = "only x86 has the instruction")]
            fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
                #[cfg(target_arch = "x86_64")]
                // The constant keeps the other levels from compiling this only to drop it.
                if const { S::u64s::LEN == 8 }
                    && let Some(avx512) = a.simd.level().as_avx512()
                {
                    type Native = $vector<fearless_simd::Avx512>;
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn gate<const TABLE: i32>(avx512: Avx512, inputs: [Native; 3]) -> Native {
                            let [a, b, c] = inputs;
                            std::arch::x86_64::$instruction::<TABLE>(a.into(), b.into(), c.into())
                                .simd_into(avx512)
                        }
                    );
                    let inputs = [
                        Native::load_array(avx512, *a),
                        Native::load_array(avx512, *b),
                        Native::load_array(avx512, *c),
                    ];
                    return Some(Self::load_array(a.simd, *gate::<TABLE>(avx512, inputs)));
                }
                None
            }
        }
    };
}

word!(u64x8, u8x64, i8x64, _mm512_ternarylogic_epi64);
word!(u64x4, u8x32, i8x32, _mm256_ternarylogic_epi64);
word!(u64x2, u8x16, i8x16, _mm_ternarylogic_epi64);
