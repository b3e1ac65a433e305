//! Counters that fit in registers. Small grids are bound by latency, not by throughput.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use super::{CounterGrid, Counters, Mask, chain};
use crate::bits::{Count, Sum, Word, low_bits};
use crate::puzzle::sealed::Sealed;

/// The most rows or columns: a row is a 16-bit lane.
pub(super) const SIDE: usize = 16;
pub(super) const STEP_COST: u64 = 40;

#[derive(Clone, Copy)]
pub(super) struct SmallGrid<S: Simd> {
    /// Zero outside the grid.
    count: Count<u16x16<S>>,
    inside: u16x16<S>,
}

pub(super) struct SmallMask<S: Simd>(u16x16<S>);

impl<S: Simd> SmallGrid<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &CounterGrid) -> Self {
        let mut inside = u16x16::splat(simd, 0);
        let mut digits = [inside; 4];
        for y in 0..grid.height() {
            inside[y] = low_bits(grid.width()) as u16;
            for (digit, plane) in digits.iter_mut().zip(&grid.planes) {
                digit[y] = plane.row(y)[0] as u16;
            }
        }
        Self { count: Count(digits), inside }
    }
}

/// Sums columns first, so that the slow move across lanes happens once and not twice.
#[inline(always)]
fn neighbours<S: Simd>(cells: u16x16<S>) -> Sum<u16x16<S>> {
    let none = cells.filled(0);
    let (above, below) = (none.slide::<15>(cells), cells.slide::<1>(none));
    let (low, high) = Word::add3(above, below, cells);
    Sum::of_three((low << 1, high << 1), (above ^ below, above & below), (low >> 1, high >> 1))
}

#[inline(always)]
fn is_zero<S: Simd>(cells: u16x16<S>) -> bool {
    cells.bitcast::<u64x4<S>>().simd_eq(0).all_true()
}

impl<S: Simd> PartialEq for SmallGrid<S> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.count.0, other.count.0);
        is_zero((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]))
    }
}

impl<S: Simd> Sealed for SmallGrid<S> {}

impl<S: Simd> Counters for SmallGrid<S> {
    type Mask = SmallMask<S>;

    #[inline(always)]
    fn add(&mut self, amount: u8) {
        self.count = self.count.plus(Count::masked(self.inside, amount));
    }

    #[inline(always)]
    fn add_neighbours(&mut self, cells: &SmallMask<S>) {
        self.count = self.count.plus(neighbours(cells.0).count()).within(self.inside);
    }

    #[inline(always)]
    fn set(&mut self, cells: &SmallMask<S>, value: u8) {
        self.count = self.count.replaced(cells.0, value);
    }

    #[inline(always)]
    fn equal_to(&self, value: u8) -> SmallMask<S> {
        SmallMask(self.count.equal_to(value) & self.inside)
    }

    #[inline(always)]
    fn at_least(&self, value: u8) -> SmallMask<S> {
        SmallMask(self.count.at_least(value) & self.inside)
    }

    #[inline(always)]
    fn chain_reaction(&self, threshold: u8) -> SmallMask<S> {
        let biased = self.count.plus(Count::masked(self.inside, chain::bias(threshold)));
        let first = self.at_least(threshold).0;
        let mut fired = first;
        loop {
            let more = first | neighbours(fired).overflows(biased);
            if is_zero(more ^ fired) {
                return SmallMask(fired);
            }
            fired = more;
        }
    }
}

impl<S: Simd> Sealed for SmallMask<S> {}

impl<S: Simd> Mask for SmallMask<S> {
    #[inline(always)]
    fn population(&self) -> u64 {
        let [a, b, c, d] = *self.0.bitcast::<u64x4<S>>();
        u64::from(a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
    }
}
