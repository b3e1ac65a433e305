//! Loads and stores a bitmap's words eight at a time, as vectors that may run on into the next row.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Bitmap;
use crate::bits::view::Row;

impl Bitmap {
    /// Where the vectors that cover the rows start. Call [`clip`](Self::clip) after storing to them.
    #[inline(always)]
    pub(crate) fn vector_offsets(&self) -> impl Iterator<Item = usize> + use<> {
        (1 + self.stride..1 + (self.height + 1) * self.stride).step_by(8)
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, offset: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.words[offset..offset + 8])
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, offset: usize, vector: u64x8<impl Simd>) {
        vector.store_slice(&mut self.words[offset..offset + 8]);
    }

    /// The vector at `offset`, with the rows above and below it.
    #[inline(always)]
    pub(crate) fn load_rows<S: Simd>(&self, simd: S, offset: usize) -> [Row<u64x8<S>>; 3] {
        [
            Row::load(simd, &self.words[offset - self.stride - 1..]),
            Row::load(simd, &self.words[offset - 1..]),
            Row::load(simd, &self.words[offset + self.stride - 1..]),
        ]
    }
}
