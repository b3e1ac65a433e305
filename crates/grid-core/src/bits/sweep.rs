//! Steps rows that are laid out as [`Halves`].
//!
//! The loops go down a column of vectors, so that row sums stay in registers. An even cell's east
//! neighbour is the same bit of the odd half, so each half needs only one shift.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u64x2, u64x4, u64x8};

use super::logic::Logic;
use super::{Halves, Row, Word};

/// Rows of a buffer that also has the row above them and the row below.
pub(crate) struct Sweep {
    pub layout: Halves,
    pub rows: Range<usize>,
}

#[inline(always)]
pub(super) fn step_rows<S: Simd>(
    simd: S,
    logic: impl Logic,
    sweep: &Sweep,
    from: &[u64],
    to: &mut [u64],
) {
    // Wider vectors than the processor's own would not fit in its registers.
    if const { S::u64s::LEN == 8 } {
        step_columns::<S, u64x8<S>>(simd, logic, sweep, from, to);
    } else if const { S::u64s::LEN == 4 } {
        step_columns::<S, u64x4<S>>(simd, logic, sweep, from, to);
    } else {
        step_columns::<S, u64x2<S>>(simd, logic, sweep, from, to);
    }
}

#[inline(always)]
fn step_columns<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    simd: S,
    logic: impl Logic,
    sweep: &Sweep,
    from: &[u64],
    to: &mut [u64],
) {
    for even in (0..sweep.layout.words()).step_by(W::LEN) {
        let odd = sweep.layout.odd_start() + even;
        descend(
            sweep,
            (from, to),
            #[inline(always)]
            |row| load::<S, W>(simd, row, even, odd),
            #[inline(always)]
            |[a, b, c], target| {
                let next = logic.next_two(&[[a[0], b[0], c[0]], [a[1], b[1], c[1]]]);
                next[0].store_slice(&mut target[even..][..W::LEN]);
                next[1].store_slice(&mut target[odd..][..W::LEN]);
            },
        );
    }
}

/// Has `store` write each row from what `load` made of that row and the two around it.
#[inline(always)]
fn descend<R: Copy>(
    Sweep { layout, rows }: &Sweep,
    (from, to): (&[u64], &mut [u64]),
    load: impl Fn(&[u64]) -> R,
    store: impl Fn([R; 3], &mut [u64]),
) {
    let stride = layout.stride();
    let (start, length) = (rows.start * stride, rows.len() * stride);
    let mut above = load(&from[start - stride..][..stride]);
    let mut middle = load(&from[start..][..stride]);
    let (mut sources, mut targets) =
        (&from[start + stride..][..length], &mut to[start..][..length]);
    // Two rows at a time, so that fewer registers have to change places. Not `chunks_exact`, which
    // would divide once for each column.
    while let (Some(source), Some(target)) =
        (sources.split_off(..2 * stride), targets.split_off_mut(..2 * stride))
    {
        let below = load(&source[..stride]);
        store([above, middle, below], &mut target[..stride]);
        let last = load(&source[stride..][..stride]);
        store([middle, below, last], &mut target[stride..][..stride]);
        (above, middle) = (below, last);
    }
    if !sources.is_empty() {
        store([above, middle, load(sources)], targets);
    }
}

/// The even and the odd cells that start at these words of `row`.
#[inline(always)]
fn load<S: Simd, W: Word + SimdInt<S, Element = u64>>(
    simd: S,
    row: &[u64],
    even: usize,
    odd: usize,
) -> [Row<W>; 2] {
    let (even, odd) = (&row[even..][..=W::LEN], &row[odd - 1..][..=W::LEN]);
    let (even, after) = (W::from_slice(simd, &even[..W::LEN]), W::from_slice(simd, &even[1..]));
    let (before, odd) = (W::from_slice(simd, &odd[..W::LEN]), W::from_slice(simd, &odd[1..]));
    [Row::new(odd << 1 | before >> 63, even, odd), Row::new(even, odd, even >> 1 | after << 63)]
}
