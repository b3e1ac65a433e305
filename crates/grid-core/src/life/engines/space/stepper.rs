//! Advances the slices of a space by one generation.
//!
//! A cell's block is the cell and all its neighbours, and the live cells in it are counted in two
//! stages. First the slices that touch the cell's own are added up, place by place. Then each 3×3
//! of those sums is added, and a byte shuffle looks up the rule.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::slices::{Slices, VECTOR_BYTES};
use crate::bits::AlignedBytes;
use crate::life::rule::Rule;

/// The two generations of the first slice in a byte.
const BOTH: u8 = 0x11;

/// All that a run needs beside its cells, so that a step allocates nothing.
pub(super) struct Stepper {
    /// For each slice, those that touch it, itself included. The lists are all of one length.
    neighbour_lists: Vec<usize>,
    list_length: usize,
    /// For one slice, the live cells at each place in all that touch it. A border of zeros lets the
    /// first and last cells look at their neighbours.
    sums: AlignedBytes,
    rule: ByteRule,
}

/// All ones where a dead cell is born, and where a live one survives, by the live cells in its block.
struct ByteRule {
    born: [u8; 16],
    survives: [u8; 16],
}

impl Stepper {
    /// `neighbour_lists` has a list for each slice, all of one length.
    #[inline]
    pub fn new(slices: &Slices, mut neighbour_lists: Vec<usize>, rule: Rule) -> Self {
        neighbour_lists.iter_mut().for_each(|index| *index = slices.len().min(*index));
        let (mut born, mut survives) = ([0; 16], [0; 16]);
        for near in 0..=8 {
            born[usize::from(near)] = u8::from(rule.next(false, near)).wrapping_neg();
            survives[usize::from(near) + 1] = u8::from(rule.next(true, near)).wrapping_neg();
        }
        Self {
            list_length: neighbour_lists.len() / slices.len(),
            neighbour_lists,
            sums: AlignedBytes::zeros(slices.size + 2 * border(slices.width)),
            rule: ByteRule { born, survives },
        }
    }

    /// Advances by one generation, after which only `rows` of the first `count` slices can have
    /// live cells. Neither may shrink from one call to the next, and the first and last column
    /// must be empty, since the end of one row runs on into the start of the next.
    #[inline(always)]
    pub fn step(&mut self, simd: impl Simd, slices: &mut Slices, count: usize, rows: Range<usize>) {
        let (width, size, alive) = (slices.width, slices.size, slices.alive);
        let start = rows.start * width / VECTOR_BYTES * VECTOR_BYTES;
        let length = (rows.end * width - start).next_multiple_of(VECTOR_BYTES);
        let lists = self.neighbour_lists.chunks_exact(self.list_length).take(count);
        // From the upper left neighbour of the first cell on.
        let around = &mut self.sums[border(width) + start - width - 1..];
        for (index, near) in lists.enumerate() {
            let ((first, shift), sums) = (slices.place(index), &mut around[width + 1..][..length]);
            if add_slices(simd, slices, near, start, sums) {
                let cells = slices.bytes[first + start..][..length].as_chunks_mut().0;
                let next = self.rule.apply(simd, around, width, alive << shift, cells) >> shift;
                slices.bits_in_use[index] = slices.bits_in_use[index] & alive | next;
            } else if std::mem::take(&mut slices.bits_in_use[index]) != 0 {
                slices.bytes[first..][..size].iter_mut().for_each(|cell| *cell &= !(BOTH << shift));
            }
        }
        slices.alive = other_bit(alive);
    }
}

/// The zeros on either side of the sums: at least a row and a cell, in whole vectors.
#[inline(always)]
fn border(width: usize) -> usize {
    (width + 1).next_multiple_of(VECTOR_BYTES)
}

impl ByteRule {
    /// Writes the next generation of `cells`, given the `sums` from the first one's upper left
    /// neighbour on. Returns that generation's bit if any cell has it, and otherwise 0.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        sums: &[u8],
        width: usize,
        alive: u8,
        cells: &mut [[u8; VECTOR_BYTES]],
    ) -> u8 {
        let next = other_bit(alive);
        let born = u8x32::block_splat(u8x16::load_array(simd, self.born)) & next;
        let survives = u8x32::block_splat(u8x16::load_array(simd, self.survives)) & next;
        // Each row has a vector's neighbours on the left, and then those on the right.
        let length = cells.len() * VECTOR_BYTES + 2;
        let rows = [&sums[..length], &sums[width..][..length], &sums[2 * width..][..length]];
        let [above, middle, below] = [
            rows[0].array_windows::<{ VECTOR_BYTES + 2 }>().step_by(VECTOR_BYTES),
            rows[1].array_windows::<{ VECTOR_BYTES + 2 }>().step_by(VECTOR_BYTES),
            rows[2].array_windows::<{ VECTOR_BYTES + 2 }>().step_by(VECTOR_BYTES),
        ];
        let mut in_use = u8x32::splat(simd, 0);
        for (cells, ((above, middle), below)) in cells.iter_mut().zip(above.zip(middle).zip(below))
        {
            let block = three(simd, above)
                .saturating_add(three(simd, middle))
                .saturating_add(three(simd, below));
            // No rule asks about more than 9, so 15 stands for all that is more.
            let block = block.min(15);
            let old = u8x32::load_array_ref(simd, cells);
            let is_dead = (old & alive).simd_eq(0);
            let new = is_dead.select(
                born.swizzle_dyn_within_blocks(block),
                survives.swizzle_dyn_within_blocks(block),
            );
            *cells = *(old & !next | new);
            in_use |= new;
        }
        if (in_use & next).simd_eq(0).all_true() { 0 } else { next }
    }
}

#[inline(always)]
fn other_bit(alive: u8) -> u8 {
    alive.rotate_left(4)
}

/// Each of the middle sums with the one on either side. Three times 81 slices fits in a byte.
#[inline(always)]
fn three<S: Simd>(simd: S, sums: &[u8; VECTOR_BYTES + 2]) -> u8x32<S> {
    u8x32::from_slice(simd, &sums[..VECTOR_BYTES])
        + u8x32::from_slice(simd, &sums[1..=VECTOR_BYTES])
        + u8x32::from_slice(simd, &sums[2..])
}

/// Counts the live cells at each place in the slices `near`, from byte `start` on. If those slices
/// have none, it returns `false` and may leave `sums` as they were.
#[inline(always)]
fn add_slices(
    simd: impl Simd,
    slices: &Slices,
    near: &[usize],
    start: usize,
    sums: &mut [u8],
) -> bool {
    let mut any_live = false;
    for &index in near.iter().filter(|&&index| slices.is_live(index)) {
        if !std::mem::replace(&mut any_live, true) {
            sums.fill(0);
        }
        let (vectors, bit) = (slices.cells(index)[start..].as_chunks().0, slices.bit(index));
        for (sum, cells) in sums.as_chunks_mut().0.iter_mut().zip(vectors) {
            let alive = (u8x32::load_array_ref(simd, cells) & bit).min(1);
            *sum = *(u8x32::load_array_ref(simd, sum) + alive);
        }
    }
    any_live
}
