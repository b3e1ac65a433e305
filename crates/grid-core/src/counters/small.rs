//! Counters that fit in registers. Small grids are bound by latency, not by throughput.

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use super::{CounterGrid, CounterRule, Counters, Mask, chain};
use crate::bits::{Count, Sum, Word, low_bits};
use crate::puzzle::sealed::Sealed;

pub(super) const STEP_COST: u64 = 30;

/// The even rows fill one lane and the odd rows the other, each row followed by a spare bit.
#[derive(Clone, Copy)]
pub(super) struct SmallGrid<S: Simd> {
    /// Meaningless outside the grid.
    count: Count<u64x2<S>>,
    /// Still to be added to every counter. The optimiser knows its value at each point of a rule,
    /// and folds it into the comparisons and additions that follow.
    pending: u8,
    inside: u64x2<S>,
    /// The shifts that line up the other lane's rows as those above, and as those below.
    from_above: u64x2<S>,
    from_below: u64x2<S>,
}

pub(super) struct SmallMask<S: Simd>(u64x2<S>);

pub(super) fn fits(grid: &CounterGrid) -> bool {
    (grid.width() + 1) * grid.height().div_ceil(2) < 64
}

impl<S: Simd> SmallGrid<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &CounterGrid) -> Self {
        let stride = grid.width() + 1;
        let (mut inside, mut digits) = ([0; 2], [[0; 2]; 4]);
        for y in 0..grid.height() {
            inside[y % 2] |= low_bits(grid.width()) << (y / 2 * stride);
            for (digit, plane) in digits.iter_mut().zip(&grid.planes) {
                digit[y % 2] |= plane.row(y)[0] << (y / 2 * stride);
            }
        }
        let vector = |lanes| u64x2::load_array(simd, lanes);
        Self {
            count: Count(digits.map(vector)),
            pending: 0,
            inside: vector(inside),
            from_above: vector([stride as u64, 0]),
            from_below: vector([0, stride as u64]),
        }
    }

    /// Leaves nothing pending, and says so at the start, where the optimiser cannot see it.
    #[inline(always)]
    pub fn step<R: CounterRule>(&mut self) -> u64 {
        self.pending = 0;
        let counted = R::step(self);
        (self.count, self.pending) = (self.count_plus(self.pending), 0);
        counted
    }

    #[inline(always)]
    fn count_plus(&self, amount: u8) -> Count<u64x2<S>> {
        self.count.plus(Count::masked(self.inside.filled(!0), amount))
    }

    /// The cells of `cells` in the 3×3 block around each cell, and among its neighbours alone.
    #[inline(always)]
    fn sums(&self, cells: u64x2<S>) -> (Sum<u64x2<S>>, Sum<u64x2<S>>) {
        let other = cells.reverse();
        let (above, below) = (other << self.from_above, other >> self.from_below);
        let (low, high) = Word::add3(above, below, cells);
        let (west, east) = ((low << 1, high << 1), (low >> 1, high >> 1));
        (
            Sum::of_three(west, east, (low, high)),
            Sum::of_three(west, east, (above ^ below, above & below)),
        )
    }
}

#[inline(always)]
fn is_empty<S: Simd>(cells: u64x2<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// Between steps, when nothing is pending.
impl<S: Simd> PartialEq for SmallGrid<S> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.count.0, other.count.0);
        for (a, b) in a.into_iter().zip(b) {
            if !is_empty((a ^ b) & self.inside) {
                return false;
            }
        }
        true
    }
}

impl<S: Simd> Sealed for SmallGrid<S> {}

impl<S: Simd> Counters for SmallGrid<S> {
    type Mask = SmallMask<S>;

    #[inline(always)]
    fn add(&mut self, amount: u8) {
        self.pending = self.pending.saturating_add(amount);
    }

    #[inline(always)]
    fn add_neighbours(&mut self, cells: &SmallMask<S>) {
        if is_empty(cells.0) {
            (self.count, self.pending) = (self.count_plus(self.pending), 0);
            return;
        }
        let carry = self.inside.filled(if self.pending % 2 == 1 { !0 } else { 0 });
        self.count =
            self.count_plus(self.pending & !1).plus_carrying(self.sums(cells.0).1.count(), carry);
        self.pending = 0;
    }

    #[inline(always)]
    fn set(&mut self, cells: &SmallMask<S>, value: u8) {
        self.count = self.count_plus(self.pending).replaced(cells.0, value);
        self.pending = 0;
    }

    #[inline(always)]
    fn equal_to(&self, value: u8) -> SmallMask<S> {
        SmallMask(self.count_plus(self.pending).equal_to(value) & self.inside)
    }

    #[inline(always)]
    fn at_least(&self, value: u8) -> SmallMask<S> {
        let stored = if value < 16 { value.saturating_sub(self.pending) } else { value };
        SmallMask(self.count.at_least(stored) & self.inside)
    }

    #[inline(always)]
    fn chain_reaction(&self, threshold: u8) -> SmallMask<S> {
        let mut fired = self.at_least(threshold).0;
        if is_empty(fired) {
            return SmallMask(fired.filled(0));
        }
        let mut biased = self.count_plus(self.pending.saturating_add(chain::bias(threshold)));
        // Without its top digit, a cell outside cannot overflow.
        biased.0[3] &= self.inside;
        loop {
            // A cell that has fired counts itself, and so overflows even from a counter stuck at 15.
            let more = self.sums(fired).0.overflows(biased);
            if is_empty(more & !fired) {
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
        u64::from(self.0[0].count_ones() + self.0[1].count_ones())
    }
}
