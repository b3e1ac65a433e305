//! Chain reactions on a grid of any size.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::Bitmap;
use crate::bits::{Block, Counter, Ring, dispatch};

/// What to add to a counter so that reaching `threshold` becomes overflowing four bits.
#[inline(always)]
pub(super) fn bias(threshold: u8) -> u8 {
    assert!(threshold < 16, "a counter cannot reach {threshold}");
    16 - threshold
}

/// Grows `fired` by each cell whose `biased` counter overflows with its fired neighbours added.
///
/// Each block runs until it is quiet, and wakes only the blocks that its changes can reach.
pub(super) fn spread(mut fired: Bitmap, biased: &[Bitmap; 4]) -> Bitmap {
    let (columns, rows) = (fired.width().div_ceil(64), fired.height().div_ceil(64));
    let (mut blocks, mut counters) =
        (vec![Block::EMPTY; rows * columns], vec![Block::EMPTY; 4 * rows * columns]);
    fired.copy_to_blocks(blocks.iter_mut());
    for (digit, plane) in biased.iter().enumerate() {
        plane.copy_to_blocks(counters[digit..].iter_mut().step_by(4));
    }
    let (counters, _) = counters.as_chunks();

    let mut queue: VecDeque<_> = (0..blocks.len()).collect();
    let mut queued = vec![true; blocks.len()];
    while let Some(index) = queue.pop_front() {
        let near: [Option<usize>; 9] = std::array::from_fn(|place| {
            let x = (index % columns + place % 3).checked_sub(1).filter(|&x| x < columns)?;
            let y = (index / columns + place / 3).checked_sub(1).filter(|&y| y < rows)?;
            Some(y * columns + x)
        });
        let around = near.map(|index| index.map_or(&Block::EMPTY, |index| &blocks[index]));
        let mut quiet = blocks[index];
        let reach = dispatch!(simd => {
            settle(simd, &mut quiet, around, &counters[index]);
            quiet.reach_of_changes(around[4])
        });
        if reach != 0 {
            blocks[index] = quiet;
        }
        for (place, near) in near.into_iter().enumerate() {
            if let Some(near) = near.filter(|&near| reach >> place & 1 == 1 && !queued[near]) {
                queued[near] = true;
                queue.push_back(near);
            }
        }
        queued[index] = false;
    }

    fired.copy_from_blocks(&blocks);
    fired
}

#[inline(always)]
fn settle(simd: impl Simd, fired: &mut Block, around: [&Block; 9], [a, b, c, d]: &[Block; 4]) {
    loop {
        let mut around = around;
        around[4] = fired;
        let mut fresh = u64x8::splat(simd, 0);
        *fired = Block::from_rows(
            simd,
            around,
            #[inline(always)]
            |index, rows| {
                let biased = Counter([
                    u64x8::load_array(simd, a.0[index]),
                    u64x8::load_array(simd, b.0[index]),
                    u64x8::load_array(simd, c.0[index]),
                    u64x8::load_array(simd, d.0[index]),
                ]);
                let reached = biased.overflowing(Ring::new(rows), rows[1].centre);
                fresh |= reached & !rows[1].centre;
                reached
            },
        );
        if fresh.simd_eq(0).all_true() {
            return;
        }
    }
}
