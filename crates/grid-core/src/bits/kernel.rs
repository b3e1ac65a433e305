//! The stepping loops of the three engines, around one rule's logic.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2, u64x4, u64x8};

use super::logic::Logic;
use super::{Block, Leaf, Row, Word};

/// The indices of the 3×3 blocks around a tile, in reading order.
pub(crate) type Links = [u32; 9];

/// A rectangle of words in a row-major buffer that has at least one more word on every side.
pub(crate) struct Sweep {
    /// The index of the first word of row 0.
    pub origin: usize,
    pub stride: usize,
    pub rows: Range<usize>,
    /// Words in a row. Whole vectors are written, so up to seven more words may change.
    pub words: usize,
}

/// A rule, compiled. The level is an argument so that worker threads use the caller's.
pub(crate) trait Kernel: Send + Sync {
    /// Writes the next generation of a rectangle of `from` to the same place in `to`.
    fn step_rows(&self, level: Level, sweep: &Sweep, from: &[u64], to: &mut [u64]);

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
    fn step_rows(&self, level: Level, sweep: &Sweep, from: &[u64], to: &mut [u64]) {
        dispatch!(level, simd => step_native_rows(simd, *self, sweep, from, to));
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

/// Wider vectors than the processor's own would not fit in its registers.
#[inline(always)]
fn step_native_rows<S: Simd>(
    simd: S,
    logic: impl Logic,
    sweep: &Sweep,
    from: &[u64],
    to: &mut [u64],
) {
    if const { S::u64s::LEN == 8 } {
        step_rows::<S, u64x8<S>>(simd, logic, sweep, from, to);
    } else if const { S::u64s::LEN == 4 } {
        step_rows::<S, u64x4<S>>(simd, logic, sweep, from, to);
    } else {
        step_rows::<S, u64x2<S>>(simd, logic, sweep, from, to);
    }
}

/// Goes down one column of vectors at a time, so that row sums stay in registers.
#[inline(always)]
fn step_rows<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    simd: S,
    logic: impl Logic,
    sweep: &Sweep,
    from: &[u64],
    to: &mut [u64],
) {
    let stride = sweep.stride;
    let length = sweep.rows.len() * stride;
    assert!(stride >= W::LEN + 2);
    for column in (0..sweep.words).step_by(W::LEN) {
        let start = sweep.origin + sweep.rows.start * stride + column;
        let mut above = Row::<W>::load(simd, &from[start - stride - 1..]);
        let mut middle = Row::load(simd, &from[start - 1..]);
        let sources = from[start + stride - 1..][..length].chunks_exact(stride);
        for (source, target) in sources.zip(to[start..][..length].chunks_exact_mut(stride)) {
            let rows = [above, middle, Row::load(simd, source)];
            logic.next(&rows).store_slice(&mut target[..W::LEN]);
            [_, above, middle] = rows;
        }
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
