//! The stepping loops of the three engines, around one rule's logic.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::logic::Logic;
use super::{Block, HalvedRow, Halves, Leaf, sweep};

/// The indices of the 3×3 blocks around a tile, in reading order.
pub(crate) type Links = [u32; 9];

/// A rule, compiled. The level is an argument so that worker threads use the caller's.
pub(crate) trait Kernel: Send + Sync {
    /// Writes the next generation of all rows of `from` but the first and last to `to`.
    fn step_rows(&self, level: Level, layout: Halves, from: &[HalvedRow], to: &mut [HalvedRow]);

    /// Writes the next generation of the `awake` tiles to `to`, which starts at tile `first`.
    /// Unless `changes` is empty, it gets each tile's [`Block::reach_of_changes`] against what
    /// `to` held.
    fn step_tiles(
        &self,
        level: Level,
        from: (&[Block], &[Links]),
        awake: &[u32],
        to: (usize, &mut [Block]),
        changes: &mut [u16],
    );

    /// The middle of four leaves, up to 16 generations on.
    fn step_leaves(&self, level: Level, leaves: [&Leaf; 4], generations: u32) -> Leaf;
}

impl<L: Logic> Kernel for L {
    fn step_rows(&self, level: Level, layout: Halves, from: &[HalvedRow], to: &mut [HalvedRow]) {
        dispatch!(level, simd => sweep::step_rows(simd, *self, layout, from, to));
    }

    fn step_tiles(
        &self,
        level: Level,
        from: (&[Block], &[Links]),
        awake: &[u32],
        to: (usize, &mut [Block]),
        changes: &mut [u16],
    ) {
        dispatch!(level, simd => step_tiles(simd, *self, from, awake, to, changes));
    }

    fn step_leaves(&self, level: Level, leaves: [&Leaf; 4], generations: u32) -> Leaf {
        dispatch!(level, simd => step_leaves(simd, *self, leaves, generations))
    }
}

#[inline(always)]
fn step_tiles(
    simd: impl Simd,
    logic: impl Logic,
    (blocks, links): (&[Block], &[Links]),
    awake: &[u32],
    (first, to): (usize, &mut [Block]),
    changes: &mut [u16],
) {
    for (position, &tile) in awake.iter().enumerate() {
        let mut around = [&Block::EMPTY; 9];
        for (block, &link) in around.iter_mut().zip(&links[tile as usize]) {
            *block = &blocks[link as usize];
        }
        let target = &mut to[tile as usize - first];
        let next = step_block(simd, &logic, around);
        if let Some(change) = changes.get_mut(position) {
            *change = next.reach_of_changes(target);
        }
        *target = next;
    }
}

/// Treating the outside as dead spoils one more ring of cells each generation, but not the middle.
#[inline(always)]
fn step_leaves(simd: impl Simd, logic: impl Logic, leaves: [&Leaf; 4], generations: u32) -> Leaf {
    let mut block = Block::join(simd, leaves);
    for _ in 0..generations {
        let mut around = [&Block::EMPTY; 9];
        around[4] = &block;
        block = step_block(simd, &logic, around);
    }
    block.leaf(16, 16)
}

#[inline(always)]
fn step_block(simd: impl Simd, logic: &impl Logic, around: [&Block; 9]) -> Block {
    Block::from_rows(
        simd,
        around,
        #[inline(always)]
        |_, rows| logic.next(rows),
    )
}
