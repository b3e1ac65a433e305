//! Finds short words in 64 bytes of text at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Up to 64 bytes.
pub(crate) struct Letters<S: Simd>(u8x64<S>);

impl<S: Simd> Letters<S> {
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        Self(super::load_bytes(simd, text))
    }

    #[inline(always)]
    pub fn line_feeds(&self) -> u64 {
        self.0.simd_eq(b'\n').to_bitmask()
    }

    /// A bit for each byte at which `word` ends, in either letter case.
    #[inline(always)]
    pub fn word_ends(&self, word: &str) -> u64 {
        // This changes other bytes too, but turns none of them into a letter.
        let (lower_case, mut ends) = (self.0 | 0x20, !0);
        for (back, letter) in word.bytes().rev().enumerate() {
            ends &= lower_case.simd_eq(letter).to_bitmask() << back;
        }
        ends
    }
}
