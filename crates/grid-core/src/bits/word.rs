//! A word: many cells side by side, on which logic gates act at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// A word of the same kind with `bits` in every lane.
    fn filled(self, bits: u64) -> Self;

    /// Any function of three inputs, where the processor does that in one instruction.
    /// Bit `4a + 2b + c` of `TABLE` is the output.
    ///
    /// The compiler finds some of these by itself, but misses those with a shared subexpression.
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self>;

    /// `a | b & c`, kept as one gate where the optimiser would rearrange it into a longer chain.
    #[inline(always)]
    fn or_and(a: Self, b: Self, c: Self) -> Self {
        Self::gate::<0xF8>(a, b, c).unwrap_or(a | b & c)
    }

    /// The low and high bit of `a + b + c`.
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        match (Self::gate::<0x96>(a, b, c), Self::gate::<0xE8>(a, b, c)) {
            (Some(low), Some(high)) => (low, high),
            _ => (a ^ b ^ c, a & b | (a ^ b) & c),
        }
    }
}

macro_rules! word {
    ($vector:ident, $instruction:ident) => {
        impl<S: Simd> Word for $vector<S> {
            #[inline(always)]
            fn filled(self, bits: u64) -> Self {
                Self::splat(self.simd, bits)
            }

            #[inline(always)]
            #[allow(unused_variables, reason = "only x86 has the instruction")]
            fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
                #[cfg(target_arch = "x86_64")]
                if let Some(avx512) = a.simd.level().as_avx512() {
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

word!(u64x8, _mm512_ternarylogic_epi64);
word!(u64x4, _mm256_ternarylogic_epi64);
word!(u64x2, _mm_ternarylogic_epi64);
