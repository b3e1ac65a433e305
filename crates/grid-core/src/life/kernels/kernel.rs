//! The [`Kernel`] trait, through which the bounded board, the tiles and HashLife step their cells.
//!
//! A tile is a block of the unbounded plane. `engines/tiles.rs` says when one is awake.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x2, u64x4, u64x8};

use super::block::{Block, Leaf, Reached, dealt_row};
use super::halves::{HalvedRow, Halves};
use super::logic::Logic;
use super::sweep;
use crate::bits::{Row, Vector, dispatch};

/// The indices of the 3×3 blocks around a tile, in reading order.
pub(crate) type Links = [u32; 9];

/// The present generation of all tiles. Each slice has an entry for each tile.
#[derive(Clone, Copy)]
pub(crate) struct Generation<'a> {
    pub blocks: &'a [Block],
    pub links: &'a [Links],
    pub awake_halves: &'a [u8],
}

/// Some awake tiles, and where their next generation goes.
pub(crate) struct Share<'a> {
    pub awake: &'a [u32],
    /// The tile at which `to` starts.
    pub first: usize,
    pub to: &'a mut [Block],
    /// Unless it is empty, this gets each tile's [`Block::reach_of_changes`] against what `to` held.
    pub changes: &'a mut [Reached],
}

/// The stepping loops, compiled for one rule.
///
/// The vector level is an argument so that worker threads use the same one as their caller.
pub(crate) trait Kernel: Send + Sync {
    /// Writes the next generation of all rows of `from` but the first and last to `to`.
    fn step_rows(&self, level: Level, layout: Halves, from: &[HalvedRow], to: &mut [HalvedRow]);

    /// Writes the next generation of the tiles in `share`.
    fn step_tiles(&self, level: Level, from: Generation, share: Share);

    /// The middle of four leaves, up to 16 generations on.
    fn step_leaves(&self, level: Level, leaves: [&Leaf; 4], generations: u32) -> Leaf;
}

impl<L: Logic> Kernel for L {
    fn step_rows(&self, level: Level, layout: Halves, from: &[HalvedRow], to: &mut [HalvedRow]) {
        dispatch!(level, simd => sweep::step_rows(simd, *self, layout, from, to));
    }

    fn step_tiles(&self, level: Level, from: Generation, share: Share) {
        dispatch!(level, simd => step_tiles(simd, *self, from, share));
    }

    fn step_leaves(&self, level: Level, leaves: [&Leaf; 4], generations: u32) -> Leaf {
        dispatch!(level, simd => step_leaves(simd, *self, leaves, generations))
    }
}

#[inline(always)]
fn step_tiles(simd: impl Simd, logic: impl Logic, from: Generation, share: Share) {
    let mut old = Block::EMPTY;
    for (position, &tile) in share.awake.iter().enumerate() {
        let mut around = [&Block::EMPTY; 9];
        for (block, &link) in around.iter_mut().zip(&from.links[tile as usize]) {
            *block = &from.blocks[link as usize];
        }
        let target = &mut share.to[tile as usize - share.first];
        // Only a generation that is compared with the old one pays for a copy.
        let change = share.changes.get_mut(position);
        if change.is_some() {
            old = *target;
        }
        step_block(simd, &logic, around, from.awake_halves[tile as usize], target);
        if let Some(change) = change {
            *change = target.reach_of_changes(&old);
        }
    }
}

/// Treating the outside as dead spoils one more ring of cells each generation, but not the middle.
#[inline(always)]
fn step_leaves(simd: impl Simd, logic: impl Logic, leaves: [&Leaf; 4], generations: u32) -> Leaf {
    let mut block = Block::join(simd, leaves);
    for _ in 0..generations {
        let mut around = [&Block::EMPTY; 9];
        around[4] = &block;
        let mut next = Block::EMPTY;
        step_block(simd, &logic, around, Block::UPPER | Block::LOWER, &mut next);
        block = next;
    }
    block.leaf(16, 16)
}

/// Steps at least these `halves`.
#[inline(always)]
fn step_block<S: Simd>(
    simd: S,
    logic: &impl Logic,
    around: [&Block; 9],
    halves: u8,
    to: &mut Block,
) {
    // Wider vectors than the processor's own would not fit in its registers.
    if const { S::u64s::LEN == 8 } {
        step_lanes::<S, u64x8<S>>(simd, logic, &around, 0, to);
    } else if const { S::u64s::LEN == 4 } {
        if halves & Block::UPPER != 0 {
            step_lanes::<S, u64x4<S>>(simd, logic, &around, 0, to);
        }
        if halves & Block::LOWER != 0 {
            step_lanes::<S, u64x4<S>>(simd, logic, &around, 4, to);
        }
    } else {
        for at in [0, 2, 4, 6] {
            step_lanes::<S, u64x2<S>>(simd, logic, &around, at, to);
        }
    }
}

/// Steps the lanes from `at` on of each of the block's vectors.
#[inline(always)]
fn step_lanes<S: Simd, W: Vector<S>>(
    simd: S,
    logic: &impl Logic,
    around: &[&Block; 9],
    at: usize,
    to: &mut Block,
) {
    let rows = [dealt_row::<S, W>(simd, around, -1, at), dealt_row(simd, around, 0, at)];
    // The compiler would not unroll a loop this long, and would then branch on the index.
    let rows = step_pair::<S, W, 0>(simd, logic, around, rows, at, to);
    let rows = step_pair::<S, W, 2>(simd, logic, around, rows, at, to);
    let rows = step_pair::<S, W, 4>(simd, logic, around, rows, at, to);
    step_pair::<S, W, 6>(simd, logic, around, rows, at, to);
}

/// Steps vectors `INDEX` and `INDEX + 1`, given the first two of their four rows. Returns the others.
#[inline(always)]
fn step_pair<S: Simd, W: Vector<S>, const INDEX: usize>(
    simd: S,
    logic: &impl Logic,
    around: &[&Block; 9],
    [a, b]: [Row<W>; 2],
    at: usize,
    to: &mut Block,
) -> [Row<W>; 2] {
    let c = dealt_row(simd, around, INDEX as isize + 1, at);
    let d = dealt_row(simd, around, INDEX as isize + 2, at);
    let [upper, lower] = match logic.next_stacked(&[a, b, c, d]) {
        Some(next) => next,
        None => [logic.next(&[a, b, c]), logic.next(&[b, c, d])],
    };
    upper.store_slice(&mut to.0[INDEX][at..][..W::LEN]);
    lower.store_slice(&mut to.0[INDEX + 1][at..][..W::LEN]);
    [c, d]
}
