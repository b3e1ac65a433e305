//! A grid of counters that fits in 128 bits, such as 10×10 or 30×4, held in four vector registers.
//!
//! A step on so few cells is over before a [`CounterGrid`] has allocated its first mask, so they
//! have a layout of their own. Any [`CounterRule`] runs on it unchanged.
//!
//! Each binary digit is one vector of two 64-bit lanes. For rows of three cells, lowest bit first:
//!
//! ```text
//! lane 0   a a a . c c c . e e e .      the even rows, each followed by a spare bit
//! lane 1   . b b b . d d d . f f f      the odd rows, one bit further up
//! ```
//!
//! No row straddles the lanes, so a neighbour is a shift within a lane, after at most one exchange
//! of the lanes. The spare bits keep the end of one row from touching the start of the next.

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

/// A small grid in plain memory, as it is kept between runs.
#[derive(Clone, Copy)]
pub(super) struct SmallDigits {
    digits: [[u64; 2]; 4],
    /// The bits that are cells.
    inside: [u64; 2],
    /// The bits from the start of one row to the start of the next in its lane.
    stride: usize,
}

/// A small grid in registers, while a rule runs on it.
#[derive(Clone, Copy)]
pub(super) struct SmallGrid<S: Simd> {
    /// The counters. The bits outside the grid hold any value.
    count: Counter<u64x2<S>>,
    /// An amount still to be added to every counter. The optimiser knows it at each point of a rule,
    /// and folds it into the comparisons and additions that follow.
    pending: u8,
    /// The bits that are cells.
    inside: u64x2<S>,
    /// The shifts that line up the other lane's cells as the three above, and the three below.
    from_above: [u64x2<S>; 3],
    from_below: [u64x2<S>; 3],
}

/// A set of a [`SmallGrid`]'s cells.
pub(super) struct SmallMask<S: Simd> {
    cells: u64x2<S>,
    /// Each cell's neighbours in the set. A chain reaction has these sums already, and where a rule
    /// does not use them, they are optimised away.
    ring: Ring<u64x2<S>>,
    /// Whether the set is empty. A chain reaction knows this too, so it is not tested twice.
    is_empty: bool,
}

impl SmallDigits {
    /// `None` if the grid does not fit.
    #[inline]
    pub fn new(grid: &CounterGrid) -> Option<Self> {
        let stride = grid.width() + 1;
        if stride * grid.height().div_ceil(2) >= 64 {
            return None;
        }
        let pack = |row: &dyn Fn(usize) -> u64| {
            let lane = |first| (first..grid.height()).step_by(2).rfold(0, |bits, y| bits << stride | row(y));
            [lane(0), lane(1) << 1]
        };
        let digits = grid.planes.each_ref().map(|plane| pack(&|y| plane.row(y)[0]));
        Some(Self { digits, inside: pack(&|_| low_bits(grid.width())), stride })
    }
}

impl<S: Simd> SmallGrid<S> {
    #[inline(always)]
    pub fn load(simd: S, &SmallDigits { digits, inside, stride }: &SmallDigits) -> Self {
        let vector = |lanes| u64x2::load_array(simd, lanes);
        Self {
            count: Counter(digits.map(vector)),
            pending: 0,
            inside: vector(inside),
            from_above: [0, 1, 2].map(|x| vector([stride as u64 - 2 + x, x])),
            from_below: [0, 1, 2].map(|x| vector([x, stride as u64 - 2 + x])),
        }
    }

    /// Writes the counters back to where they were loaded from.
    #[inline(always)]
    pub fn store(&self, to: &mut SmallDigits) {
        to.digits = self.count.0.map(|digit| *digit);
    }

    /// Takes a step of rule `R`.
    ///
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
        // Where an adder is just two instructions, adding the rows above and below separately is
        // quicker than waiting for each column's sum and then moving it both ways.
        let ring = if Word::gate::<0>(cells, cells, cells).is_some() {
            let above = Word::add3(other << a, other << b, other << c);
            let below = Word::add3(other >> d, other >> e, other >> f);
            Ring { sides: [above, below], ends: [cells << 1, cells >> 1] }
        } else {
            let (north, south) = (other << b, other >> e);
            let (low, high) = Word::add3(north, south, cells);
            Ring { sides: [(low << 1, high << 1), (low >> 1, high >> 1)], ends: [north, south] }
        };
        SmallMask { cells, ring, is_empty: is_empty(cells) }
    }
}

#[inline(always)]
fn is_empty<S: Simd>(cells: u64x2<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// Compares two grids between steps, when nothing is pending.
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
        let (mut count, mut overflowed) = self.count.wrapping_plus(self.all(self.pending));
        if !mask.is_empty {
            let (sum, carry) = count.wrapping_plus_ring(mask.ring);
            (count, overflowed) = (sum, overflowed | carry);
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
