//! Counters of any shape that fits in 128 bits, such as 10×10 or 30×4, held in four registers.
//!
//! Any [`CounterRule`] runs here unchanged. The layout is kept because a step on so few cells is
//! over before a [`CounterGrid`] has allocated its first mask: chain reactions on 10×10 cells run
//! about 20 times as fast.

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

use super::chain;
use super::digits::{Counter, Ring};
use super::planes::CounterGrid;
use super::rule::{CounterRule, Counters, Mask};
use crate::bits::{Word, low_bits};
use crate::sealed::Sealed;

/// About the nanoseconds of a step with a chain reaction.
pub(super) const STEP_COST: u64 = 30;

/// The even rows fill one lane and the odd rows the other, each row followed by a spare bit.
/// The odd rows start one bit up, so that each neighbour lies the same way in both lanes.
#[derive(Clone, Copy)]
pub(super) struct SmallGrid<S: Simd> {
    /// Meaningless outside the grid.
    count: Counter<u64x2<S>>,
    /// Still to be added to every counter. The optimiser knows its value at each point of a rule,
    /// and folds it into the comparisons and additions that follow.
    pending: u8,
    /// The bits that are cells.
    inside: u64x2<S>,
    /// The shifts that line up the other lane's cells as the three above, and the three below.
    from_above: [u64x2<S>; 3],
    from_below: [u64x2<S>; 3],
}

pub(super) struct SmallMask<S: Simd> {
    cells: u64x2<S>,
    /// A chain reaction has these sums already. Where no rule uses them, they are optimised away.
    ring: Ring<u64x2<S>>,
    /// A chain reaction knows this too, so the rule need not test for it twice.
    is_empty: bool,
}

pub(super) fn fits(grid: &CounterGrid) -> bool {
    (grid.width() + 1) * grid.height().div_ceil(2) < 64
}

impl<S: Simd> SmallGrid<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &CounterGrid) -> Self {
        let stride = grid.width() + 1;
        let (mut inside, mut digits) = ([0; 2], [[0; 2]; 4]);
        for y in 0..grid.height() {
            let start = y / 2 * stride + y % 2;
            inside[y % 2] |= low_bits(grid.width()) << start;
            for (digit, plane) in digits.iter_mut().zip(&grid.planes) {
                digit[y % 2] |= plane.row(y)[0] << start;
            }
        }
        let vector = |lanes| u64x2::load_array(simd, lanes);
        Self {
            count: Counter(digits.map(vector)),
            pending: 0,
            inside: vector(inside),
            from_above: [0, 1, 2].map(|x| vector([stride as u64 - 2 + x, x])),
            from_below: [0, 1, 2].map(|x| vector([x, stride as u64 - 2 + x])),
        }
    }

    /// Nothing is pending between steps. Setting that at the start as well tells the optimiser.
    #[inline(always)]
    pub fn step<R: CounterRule>(&mut self) -> u64 {
        self.pending = 0;
        let counted = R::step(self);
        (self.count, self.pending) = (self.count_plus(self.pending), 0);
        counted
    }

    #[inline(always)]
    fn count_plus(&self, amount: u8) -> Counter<u64x2<S>> {
        self.count.plus(self.all(amount))
    }

    #[inline(always)]
    fn all(&self, value: u8) -> Counter<u64x2<S>> {
        Counter::masked(self.inside.filled(!0), value)
    }

    /// `cells`, with the sums of each cell's neighbours among them.
    #[inline(always)]
    fn mask(&self, cells: u64x2<S>) -> SmallMask<S> {
        let (other, [a, b, c], [d, e, f]) = (cells.reverse(), self.from_above, self.from_below);
        let (west, east) = (cells << 1, cells >> 1);
        // Where an adder is just two instructions, adding the rows above and below separately is
        // quicker than waiting for one sum and then moving it both ways.
        let (above, below) = if Word::gate::<0>(cells, cells, cells).is_some() {
            (
                Word::add3(other << a, other << b, other << c),
                Word::add3(other >> d, other >> e, other >> f),
            )
        } else {
            let (low, high) = Word::add3(west, east, cells);
            let (low, high) = (low.reverse(), high.reverse());
            ((low << b, high << b), (low >> e, high >> e))
        };
        SmallMask { cells, ring: Ring { above, below, west, east }, is_empty: is_empty(cells) }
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
    fn add_neighbours(&mut self, mask: &SmallMask<S>) {
        // Stopping at 15 only afterwards leaves the lowest digit as a chain reaction had it, and so
        // lets the optimiser reuse the adders of its last round.
        let (mut count, overflowed) = self.count.wrapping_plus(self.all(self.pending));
        if !mask.is_empty {
            count = count.plus_ring(mask.ring);
        }
        (self.count, self.pending) = (count.full_at(overflowed), 0);
    }

    #[inline(always)]
    fn set(&mut self, mask: &SmallMask<S>, value: u8) {
        self.count = self.count_plus(self.pending).replaced(mask.cells, value);
        self.pending = 0;
    }

    #[inline(always)]
    fn equal_to(&self, value: u8) -> SmallMask<S> {
        self.mask(self.count_plus(self.pending).equal_to(value) & self.inside)
    }

    #[inline(always)]
    fn at_least(&self, value: u8) -> SmallMask<S> {
        let stored = if value < 16 { value.saturating_sub(self.pending) } else { value };
        self.mask(self.count.at_least(stored) & self.inside)
    }

    #[inline(always)]
    fn chain_reaction(&self, threshold: u8) -> SmallMask<S> {
        let first = self.at_least(threshold).cells;
        if is_empty(first) {
            return self.mask(first.filled(0));
        }
        // A counter that wraps is one of the first, whose value no longer matters.
        let bias = self.pending.saturating_add(chain::bias(threshold));
        let (mut biased, _) = self.count.wrapping_plus(self.all(bias));
        // Without its top digit, a cell outside cannot overflow.
        biased.0[3] &= self.inside;
        let mut cells = first;
        loop {
            let fired = self.mask(cells);
            cells = biased.overflowing(fired.ring, first);
            if is_empty(cells & !fired.cells) {
                return SmallMask { is_empty: false, ..fired };
            }
        }
    }
}

impl<S: Simd> Sealed for SmallMask<S> {}

impl<S: Simd> Mask for SmallMask<S> {
    #[inline(always)]
    fn population(&self) -> u64 {
        u64::from(self.cells[0].count_ones() + self.cells[1].count_ones())
    }
}
