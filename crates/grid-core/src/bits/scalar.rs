//! Helpers on plain 64-bit words.

use super::simd::dispatch;

/// The lowest `count` bits, for a `count` up to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// The number of set bits in `words`.
#[inline(never)]
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    dispatch!(_ => {
        let mut total = 0;
        for word in words {
            total += u64::from(word.count_ones());
        }
        total
    })
}
