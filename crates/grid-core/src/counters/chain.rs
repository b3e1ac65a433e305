//! Chain reactions on a grid of any size.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use itertools::iproduct;

use crate::bits::{Block, Count, Sum, dispatch};
use crate::{Bitmap, Neighbourhood};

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
    let places = || iproduct!(0..rows, 0..columns);
    let counters: Vec<_> =
        places().map(|(y, x)| biased.each_ref().map(|plane| plane.block(x, 64 * y))).collect();
    let mut blocks: Vec<_> = places().map(|(y, x)| fired.block(x, 64 * y)).collect();

    let mut queue: VecDeque<_> = (0..blocks.len()).collect();
    let mut queued = vec![true; blocks.len()];
    while let Some(index) = queue.pop_front() {
        let near: [Option<usize>; 9] = std::array::from_fn(|place| {
            let x = (index % columns + place % 3).checked_sub(1).filter(|&x| x < columns)?;
            let y = (index / columns + place / 3).checked_sub(1).filter(|&y| y < rows)?;
            Some(y * columns + x)
        });
        let around = near.map(|index| index.map_or(&Block::EMPTY, |index| &blocks[index]));
        let quiet = dispatch!(simd => settle(simd, around, &counters[index]));
        let reach = quiet.reach_of_changes(&blocks[index]);
        blocks[index] = quiet;
        for (place, near) in near.into_iter().enumerate() {
            if let Some(near) = near.filter(|&near| reach >> place & 1 == 1 && !queued[near]) {
                queued[near] = true;
                queue.push_back(near);
            }
        }
        queued[index] = false;
    }

    places().zip(&blocks).for_each(|((y, x), block)| fired.set_block(x, 64 * y, block));
    fired
}

#[inline(always)]
fn settle(simd: impl Simd, around: [&Block; 9], [a, b, c, d]: &[Block; 4]) -> Block {
    let mut fired = *around[4];
    loop {
        let mut around = around;
        around[4] = &fired;
        let mut fresh = u64x8::splat(simd, 0);
        fired = Block::from_rows(
            simd,
            around,
            #[inline(always)]
            |index, rows| {
                let biased = Count([
                    u64x8::load_array(simd, a.0[index]),
                    u64x8::load_array(simd, b.0[index]),
                    u64x8::load_array(simd, c.0[index]),
                    u64x8::load_array(simd, d.0[index]),
                ]);
                let reached = Sum::neighbours(Neighbourhood::Moore, rows).overflows(biased);
                fresh |= reached & !rows[1].centre;
                reached | rows[1].centre
            },
        );
        if fresh.simd_eq(0).all_true() {
            return fired;
        }
    }
}
