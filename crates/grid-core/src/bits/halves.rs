//! A row with its even cells apart from its odd cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u64x8};

/// The layout of a row: the even cells, a vector of zeros, and the odd cells.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    words: usize,
}

/// Each stage swaps the bits under its mask with those so many places up. In this order, the
/// stages gather the even cells of 16 in the low byte and the odd cells in the high byte.
const STAGES: [(u64, u32); 3] =
    [(0x2222_2222_2222_2222, 1), (0x0C0C_0C0C_0C0C_0C0C, 2), (0x00F0_00F0_00F0_00F0, 4)];

impl Halves {
    /// For a row that plainly takes so many words.
    pub fn new(plain_words: usize) -> Self {
        Self { words: plain_words.div_ceil(2) }
    }

    /// The words in use in each half.
    #[inline(always)]
    pub fn words(self) -> usize {
        self.words
    }

    #[inline(always)]
    pub fn odd_start(self) -> usize {
        self.padded() + 8
    }

    #[inline(always)]
    pub fn stride(self) -> usize {
        2 * self.padded() + 8
    }

    /// The word and the bit of the cell in column `x`.
    pub fn locate(self, x: usize) -> (usize, u64) {
        (x % 2 * self.odd_start() + x / 128, 1 << (x / 2 % 64))
    }

    /// Lays out `plain`, which must reach a multiple of 16 words, in `row`.
    pub fn split(self, level: Level, plain: &[u64], row: &mut [u64]) {
        dispatch!(level, simd => for at in (0..self.words).step_by(8) {
            let low = swapped(u64x8::from_slice(simd, &plain[2 * at..][..8]), [0, 1, 2]);
            let high = swapped(u64x8::from_slice(simd, &plain[2 * at + 8..][..8]), [0, 1, 2]);
            let (even, odd) = low.bitcast::<u8x64<_>>().deinterleave(high.bitcast::<u8x64<_>>());
            even.bitcast::<u64x8<_>>().store_slice(&mut row[at..][..8]);
            odd.bitcast::<u64x8<_>>().store_slice(&mut row[self.odd_start() + at..][..8]);
        });
    }

    /// The inverse of [`split`](Self::split).
    pub fn merge(self, level: Level, row: &[u64], plain: &mut [u64]) {
        dispatch!(level, simd => for at in (0..self.words).step_by(8) {
            let even = u64x8::from_slice(simd, &row[at..][..8]);
            let odd = u64x8::from_slice(simd, &row[self.odd_start() + at..][..8]);
            let (low, high) = even.bitcast::<u8x64<_>>().interleave(odd.bitcast::<u8x64<_>>());
            swapped(low.bitcast(), [2, 1, 0]).store_slice(&mut plain[2 * at..][..8]);
            swapped(high.bitcast(), [2, 1, 0]).store_slice(&mut plain[2 * at + 8..][..8]);
        });
    }

    #[inline(always)]
    fn padded(self) -> usize {
        self.words.next_multiple_of(8)
    }
}

#[inline(always)]
fn swapped<S: Simd>(mut cells: u64x8<S>, order: [usize; 3]) -> u64x8<S> {
    for stage in order {
        let (mask, distance) = STAGES[stage];
        let differ = (cells ^ cells >> distance) & mask;
        cells ^= differ ^ differ << distance;
    }
    cells
}
