//! Finds short words in 64 bytes of text at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Up to 64 bytes, with ASCII letters in lower case.
pub(crate) struct Letters<S: Simd>(u8x64<S>);

impl<S: Simd> Letters<S> {
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        let bytes = match text.first_chunk() {
            Some(bytes) => u8x64::load_array_ref(simd, bytes),
            None => {
                let mut padded = [0; 64];
                padded[..text.len()].copy_from_slice(text);
                u8x64::load_array(simd, padded)
            }
        };
        // This changes other bytes too, but turns none of them into a letter.
        Self(bytes | 0x20)
    }

    /// A bit for each byte at which `word` ends.
    #[inline(always)]
    pub fn word_ends(&self, word: &str) -> u64 {
        let mut ends = !0;
        for (back, letter) in word.bytes().rev().enumerate() {
            ends &= self.0.simd_eq(letter).to_bitmask() << back;
        }
        ends
    }
}
