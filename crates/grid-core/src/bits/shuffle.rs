//! Looks up a [`TruthTable`](super::TruthTable) for every cell of a vector.
//!
//! A byte shuffle is an instruction that replaces each byte of a vector by the entry that it
//! names in a table of 16. The inputs come as one word each, so they are first transposed until
//! the inputs of one cell lie together in a byte.

use fearless_simd::prelude::*;

use super::word::Word;

/// The body of [`Word::look_up`](super::Word::look_up) for a vector whose bytes are `$bytes`, or
/// with a sign, `$signed`.
macro_rules! look_up_by_shuffles {
    ($table:ident, $inputs:ident, $bytes:ident, $signed:ident) => {{
        use fearless_simd::{$bytes, $signed};

        let [upper, lower, a, b, c, d, e, f, g] = $inputs;
        let (simd, mut output) = (a.simd, a.filled(0));
        let bits = $crate::bits::shuffle::nibbles([c, b, a, a.filled(0)]);
        let bytes = $crate::bits::shuffle::nibbles([g, f, e, d]);
        let single_bits = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        macro_rules! shuffled {
            ($entries:expr, $indices:expr) => {
                $bytes::block_splat(fearless_simd::u8x16::load_array(simd, $entries))
                    .swizzle_dyn_within_blocks($indices)
            };
        }
        // Each turn looks up one cell of every byte.
        for cell in 0..8_u32 {
            let (word, shift) = (cell as usize % 4, cell & 4);
            let byte = (bytes[word] >> shift).bitcast::<$bytes<_>>() & 15;
            let bit = shuffled!(single_bits, (bits[word] >> shift).bitcast::<$bytes<_>>() & 15);
            let upper = (upper << (7 - cell)).bitcast::<$signed<_>>().simd_lt(0);
            let lower = (lower << (7 - cell)).bitcast::<$signed<_>>().simd_lt(0);
            let entry: $bytes<_> = upper.select(
                lower.select(shuffled!($table.0[3], byte), shuffled!($table.0[2], byte)),
                lower.select(shuffled!($table.0[1], byte), shuffled!($table.0[0], byte)),
            );
            let (none, one) = ($bytes::splat(simd, 0), $bytes::splat(simd, 1 << cell));
            output |= (entry & bit).simd_eq(none).select(none, one).bitcast::<Self>();
        }
        output
    }};
}

pub(super) use look_up_by_shuffles;

/// Transposes each 4×4 bits: bit `i` of a nibble of word `j` comes from bit `j` of that of word `i`.
#[inline(always)]
pub(super) fn nibbles<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    [a, b, c, d]: [W; 4],
) -> [W; 4] {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    const PAIRS: u64 = 0x3333_3333_3333_3333;
    let ((a, b), (c, d)) = (swapped(a, b, 1, EVEN), swapped(c, d, 1, EVEN));
    let ((a, c), (b, d)) = (swapped(a, c, 2, PAIRS), swapped(b, d, 2, PAIRS));
    [a, b, c, d]
}

/// Swaps the bits of `b` under `mask` with those of `a` that are `distance` further up.
#[inline(always)]
fn swapped<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    a: W,
    b: W,
    distance: u32,
    mask: u64,
) -> (W, W) {
    let differ = (a >> distance ^ b) & a.filled(mask);
    (a ^ differ << distance, b ^ differ)
}
