//! Steps rows that are laid out as [`Halves`].
//!
//! The loops go down a column of vectors, so that row sums stay in registers. An even cell's east
//! neighbour is the same bit of the odd half, so each half needs only one shift.

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::halves::{HALF_WORDS, HalvedRow, Halves, ODD_START};
use super::logic::Logic;
use crate::bits::{Row, Vector, align_stack};

/// `from` has one more row than `to` at the top, and one more at the bottom.
#[inline(always)]
pub(super) fn step_rows<S: Simd>(
    simd: S,
    logic: impl Logic,
    layout: Halves,
    from: &[HalvedRow],
    to: &mut [HalvedRow],
) {
    align_stack();
    // Wider vectors than the processor's own would not fit in its registers.
    if const { S::u64s::LEN == 8 } {
        step_columns::<S, u64x8<S>>(simd, logic, layout, from, to);
    } else if const { S::u64s::LEN == 4 } {
        step_columns::<S, u64x4<S>>(simd, logic, layout, from, to);
    } else {
        step_columns::<S, u64x2<S>>(simd, logic, layout, from, to);
    }
}

#[inline(always)]
fn step_columns<S: Simd, W: Vector<S>>(
    simd: S,
    logic: impl Logic,
    layout: Halves,
    from: &[HalvedRow],
    to: &mut [HalvedRow],
) {
    // The constant bound lets the compiler drop the index checks.
    for vector in 0..layout.words.min(HALF_WORDS).div_ceil(W::LEN) {
        let at = vector * W::LEN;
        let (mut above, mut middle) = (load::<S, W>(simd, &from[0], at), load(simd, &from[1], at));
        let mut done = 0;
        for (source, target) in from[2..].as_chunks::<2>().0.iter().zip(to.as_chunks_mut::<2>().0) {
            let (below, last) = (load(simd, &source[0], at), load(simd, &source[1], at));
            let even = logic.next_stacked(&[above[0], middle[0], below[0], last[0]]);
            let odd = logic.next_stacked(&[above[1], middle[1], below[1], last[1]]);
            let (Some(even), Some(odd)) = (even, odd) else { break };
            store([even[0], odd[0]], &mut target[0], at);
            store([even[1], odd[1]], &mut target[1], at);
            (above, middle, done) = (below, last, done + 2);
        }
        for (source, target) in from[2 + done..].iter().zip(&mut to[done..]) {
            let below = load(simd, source, at);
            let rows = [[above[0], middle[0], below[0]], [above[1], middle[1], below[1]]];
            store(logic.next_two(&rows), target, at);
            (above, middle) = (middle, below);
        }
    }
}

/// The even and the odd cells from word `at` of each half.
#[inline(always)]
fn load<S: Simd, W: Vector<S>>(simd: S, row: &HalvedRow, at: usize) -> [Row<W>; 2] {
    let (even, odd) = (&row[at..][..=W::LEN], &row[ODD_START + at - 1..][..=W::LEN]);
    let (even, after) = (W::from_slice(simd, &even[..W::LEN]), W::from_slice(simd, &even[1..]));
    let (before, odd) = (W::from_slice(simd, &odd[..W::LEN]), W::from_slice(simd, &odd[1..]));
    Row::side_by_side(odd << 1 | before >> 63, [even, odd], even >> 1 | after << 63)
}

#[inline(always)]
fn store<S: Simd, W: Vector<S>>([even, odd]: [W; 2], row: &mut HalvedRow, at: usize) {
    even.store_slice(&mut row[at..][..W::LEN]);
    odd.store_slice(&mut row[ODD_START + at..][..W::LEN]);
}
