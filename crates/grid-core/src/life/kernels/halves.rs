//! The bounded board's layout for a row, with its even cells apart from its odd cells.
//!
//! ```text
//! plain   0 1 2 3 4 5 6 7 ...
//! halved  0 2 4 6 ...  (zeros)  1 3 5 7 ...
//! ```
//!
//! One neighbour of each cell is then the same bit of the other half, which halves the shifts.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64, u64x8};

use crate::bits::dispatch;

pub(super) const HALF_WORDS: usize = 32;
pub(super) const ODD_START: usize = HALF_WORDS + 8;

/// The even cells, a vector of zeros, and the odd cells. Its fixed size makes each address in the
/// kernel a constant offset from one pointer.
pub(crate) type HalvedRow = [u64; ODD_START + HALF_WORDS];

/// How much of a [`HalvedRow`] is in use. It converts rows of that width to and from the layout.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    /// The words in use in each half.
    pub words: usize,
}

/// Each stage swaps the bits under its mask with those so many places up. In this order, the
/// stages gather the even cells of 16 in the low byte and the odd cells in the high byte.
const STAGES: [(u64, u32); 3] =
    [(0x2222_2222_2222_2222, 1), (0x0C0C_0C0C_0C0C_0C0C, 2), (0x00F0_00F0_00F0_00F0, 4)];

impl Halves {
    /// The most words of plain cells that a row holds.
    pub const CAPACITY: usize = 2 * HALF_WORDS;

    /// The layout for a row that takes `plain_words` words with its cells in order.
    #[inline]
    pub fn new(plain_words: usize) -> Self {
        Self { words: plain_words.div_ceil(2) }
    }

    /// The word and the bit of the cell in column `x`.
    #[inline]
    pub fn locate(x: usize) -> (usize, u64) {
        (x % 2 * ODD_START + x / 128, 1 << (x / 2 % 64))
    }

    /// Lays out `plain`, which must reach a multiple of 16 words, in `row`.
    #[inline]
    pub fn split(self, level: Level, plain: &[u64], row: &mut HalvedRow) {
        dispatch!(level, simd => for at in (0..self.words).step_by(8) {
            let low = swapped(u64x8::from_slice(simd, &plain[2 * at..][..8]), [0, 1, 2]);
            let high = swapped(u64x8::from_slice(simd, &plain[2 * at + 8..][..8]), [0, 1, 2]);
            let (even, odd) = low.bitcast::<u8x64<_>>().deinterleave(high.bitcast::<u8x64<_>>());
            even.bitcast::<u64x8<_>>().store_slice(&mut row[at..][..8]);
            odd.bitcast::<u64x8<_>>().store_slice(&mut row[ODD_START + at..][..8]);
        });
    }

    /// The inverse of [`split`](Self::split).
    #[inline]
    pub fn merge(self, level: Level, row: &HalvedRow, plain: &mut [u64]) {
        dispatch!(level, simd => for at in (0..self.words).step_by(8) {
            let even = u64x8::from_slice(simd, &row[at..][..8]);
            let odd = u64x8::from_slice(simd, &row[ODD_START + at..][..8]);
            let (low, high) = even.bitcast::<u8x64<_>>().interleave(odd.bitcast::<u8x64<_>>());
            swapped(low.bitcast(), [2, 1, 0]).store_slice(&mut plain[2 * at..][..8]);
            swapped(high.bitcast(), [2, 1, 0]).store_slice(&mut plain[2 * at + 8..][..8]);
        });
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
