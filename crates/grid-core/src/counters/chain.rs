//! Chain reactions on a grid of any size, such as flashes, fires and erosion.
//!
//! A cell "fires" when its counter and its fired neighbours add up to the threshold. The search for
//! such cells keeps a queue of vectors, each eight words of the bitmap. A vector joins the queue
//! again only when a cell in it or beside it has fired, so even a fuse that winds through the whole
//! grid takes time in proportion to the area.

use std::collections::VecDeque;

use fearless_simd::prelude::*;

use super::digits::Counter;
use crate::bits::{Bitmap, dispatch};

/// The words in one of a bitmap's vectors.
const LANES: usize = 8;

/// What to add to a counter so that reaching `threshold` becomes overflowing four bits.
#[inline(always)]
pub(super) fn bias(threshold: u8) -> u8 {
    assert!(threshold < 16, "a counter cannot reach {threshold}");
    16 - threshold
}

/// Grows `fired` by each cell whose `biased` counter overflows with its fired neighbours added.
#[inline]
pub(super) fn spread(mut fired: Bitmap, biased: &[Bitmap; 4]) -> Bitmap {
    let offsets: Vec<usize> = fired.vector_offsets().collect();
    let (count, stride) = (offsets.len(), fired.stride());
    let mut queue: VecDeque<usize> = (0..count).collect();
    let mut is_queued = vec![true; count];
    dispatch!(simd => while let Some(vector) = queue.pop_front() {
        is_queued[vector] = false;
        let rows = fired.load_rows(simd, offsets[vector]);
        let before = rows[1].centre;
        let after = Counter::load(simd, biased, offsets[vector]).overflowing(&rows, before);
        let changed = !after.simd_eq(before).to_bitmask() as u8;
        if changed == 0 {
            continue;
        }
        fired.store(offsets[vector], after);

        // The words that changed and one more on each side, in their own row and the two beside it.
        let first = LANES * vector + changed.trailing_zeros() as usize;
        let last = LANES * vector + changed.ilog2() as usize;
        for up in [2 * stride, stride, 0] {
            let Some(last) = (last + 1 + stride).checked_sub(up) else { continue };
            let first = (first + stride).saturating_sub(up + 1);
            let near = first / LANES..count.min(last / LANES + 1);
            for near in near.filter(|&near| !std::mem::replace(&mut is_queued[near], true)) {
                queue.push_back(near);
            }
        }
    });
    fired
}
