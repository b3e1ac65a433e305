//! A pass takes the whole board on by up to 64 generations, a patch at a time, so that the cells
//! stay in cache.
//!
//! A patch is copied out with a margin of one cell for each generation. The cells beyond the margin
//! are missing, but the error that this causes spreads only one cell a generation, and so never
//! reaches the patch itself.

use fearless_simd::Level;

use super::Edges;
use super::buffer::Scratch;
use super::span::Span;
use crate::bits::{Bitmap, low_bits};
use crate::life::kernels::halves::Halves;
use crate::life::kernels::kernel::Kernel;

/// The most generations in a pass, so that the margin at each side is one word.
pub(super) const PASS_GENERATIONS: u64 = 64;
/// The widest patch in words, with its margins.
pub(super) const PATCH_WORDS: usize = Halves::CAPACITY;

pub(super) struct Pass<'a> {
    pub from: &'a Bitmap,
    pub edges: Edges,
    pub kernel: &'a dyn Kernel,
    pub level: Level,
    pub generations: usize,
}

impl Pass<'_> {
    /// Fills `slab`, which is whole rows from row `top` on.
    #[inline]
    pub fn run(&self, top: usize, slab: &mut [u64], scratch: &mut Scratch) {
        let (words, stride) = (self.from.width().div_ceil(64), self.from.stride());
        let dead = |size| (self.edges == Edges::Dead).then_some(size);
        let rows =
            Span::new(top..top + slab.len() / stride, self.generations, dead(self.from.height()));
        let mut x = 0;
        while x < words {
            let span = |count: usize| Span::new(x..words.min(x + count), 1, dead(words));
            // A dead edge needs no margin, which leaves room for more.
            let mut wider = [PATCH_WORDS, PATCH_WORDS - 1].map(span).into_iter();
            let columns = wider
                .find(|span| span.loaded.len() <= PATCH_WORDS)
                .unwrap_or(span(PATCH_WORDS - 2));
            self.run_patch(&rows, &columns, slab, scratch);
            x = columns.wanted.end;
        }
        let inside = low_bits(self.from.width() % 64);
        slab.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= inside);
    }
}
