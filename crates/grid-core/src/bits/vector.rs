//! Makes each SIMD vector of 64-bit lanes a [`Word`].

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::shuffle::look_up_by_shuffles;
use super::truth_table::TruthTable;
use super::view::NoView;
use super::word::Word;
use crate::sealed::Sealed;

/// A word that is a vector, with 64 cells of a row in each lane.
pub trait Vector<S: Simd>: Word + SimdInt<S, Element = u64> {
    /// The words from `lane` on, which is a multiple of the vector's length.
    fn read(simd: S, words: &[u64; 8], lane: usize) -> Self;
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
            type View = NoView;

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
