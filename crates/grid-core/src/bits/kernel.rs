//! The stepping loops of the three engines, around one rule's logic.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2, u64x4, u64x8};

use super::logic::Logic;
use super::{Block, Halves, Leaf, Row, Word};

/// The indices of the 3×3 blocks around a tile, in reading order.
pub(crate) type Links = [u32; 9];

/// Rows of a buffer in the layout of [`Halves`], with a row above and a row below them.
pub(crate) struct Sweep {
    pub layout: Halves,
    pub rows: Range<usize>,
}

/// A rule, compiled. The level is an argument so that worker threads use the caller's.
pub(crate) trait Kernel: Send + Sync {
    /// Writes the next generation of some rows of `from` to the same place in `to`.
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

/// Goes down one pair of vectors at a time, so that row sums stay in registers.
#[inline(always)]
fn step_rows<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    simd: S,
    logic: impl Logic,
    sweep: &Sweep,
    from: &[u64],
    to: &mut [u64],
) {
    let (stride, odd) = (sweep.layout.stride(), sweep.layout.odd_start());
    let (start, length) = (sweep.rows.start * stride, sweep.rows.len() * stride);
    for even in (0..sweep.layout.words()).step_by(W::LEN) {
        let place = (even, odd + even);
        let mut held = [
            load_pair::<S, W>(simd, &from[start - stride..], place),
            load_pair(simd, &from[start..], place),
        ];
        // Not `chunks_exact`, which would divide once for each column.
        let mut sources = &from[start + stride..][..length];
        let mut targets = &mut to[start..][..length];
        // Two rows at a time, so that fewer registers have to change places.
        while let (Some(source), Some(target)) =
            (sources.split_off(..2 * stride), targets.split_off_mut(..2 * stride))
        {
            let (upper, lower) = target.split_at_mut(stride);
            step_pair(&logic, &mut held, load_pair(simd, &source[..stride], place), upper, place);
            step_pair(&logic, &mut held, load_pair(simd, &source[stride..], place), lower, place);
        }
        if !sources.is_empty() {
            step_pair(&logic, &mut held, load_pair(simd, sources, place), targets, place);
        }
    }
}

/// Writes the next state of the second `held` row, and moves one row down.
#[inline(always)]
fn step_pair<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    logic: &impl Logic,
    held: &mut [[Row<W>; 2]; 2],
    below: [Row<W>; 2],
    target: &mut [u64],
    (even, odd): (usize, usize),
) {
    let [above, middle] = *held;
    let next = logic.next_two(&[[above[0], middle[0], below[0]], [above[1], middle[1], below[1]]]);
    next[0].store_slice(&mut target[even..][..W::LEN]);
    next[1].store_slice(&mut target[odd..][..W::LEN]);
    *held = [middle, below];
}

/// An even cell's east neighbour is the same bit of the odd half, so each half needs one shift.
#[inline(always)]
fn load_pair<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    simd: S,
    row: &[u64],
    (even, odd): (usize, usize),
) -> [Row<W>; 2] {
    let (even, odd) = (&row[even..][..=W::LEN], &row[odd - 1..][..=W::LEN]);
    let (even, after) = (W::from_slice(simd, &even[..W::LEN]), W::from_slice(simd, &even[1..]));
    let (before, odd) = (W::from_slice(simd, &odd[..W::LEN]), W::from_slice(simd, &odd[1..]));
    [Row::new(odd << 1 | before >> 63, even, odd), Row::new(even, odd, even >> 1 | after << 63)]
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
