//! Copies between a bitmap and the blocks that cover it.

use std::ops::Range;

use itertools::iproduct;

use super::Bitmap;
use crate::bits::Block;

impl Bitmap {
    /// Copies the cells to `blocks`, which are empty and cover the bitmap in reading order.
    pub(crate) fn copy_to_blocks<'a>(&self, blocks: impl Iterator<Item = &'a mut Block>) {
        for (words, block) in self.block_words().zip(blocks) {
            let rows = self.words[words].iter().step_by(self.stride);
            (0..64).zip(rows).for_each(|(y, &row)| *block.row_mut(y) = row);
        }
    }

    /// The inverse of [`copy_to_blocks`](Self::copy_to_blocks).
    pub(crate) fn copy_from_blocks(&mut self, blocks: &[Block]) {
        for (words, block) in self.block_words().zip(blocks) {
            let rows = self.words[words].iter_mut().step_by(self.stride);
            (0..64).zip(rows).for_each(|(y, row)| *row = block.row(y));
        }
    }

    /// For each block, the words from its first to the end of the rows.
    fn block_words(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (stride, end) = (self.stride, 1 + (self.height + 1) * self.stride);
        iproduct!((1 + stride..end).step_by(64 * stride), 0..self.width.div_ceil(64))
            .map(move |(band, column)| band + column..end)
    }
}
