//! A grid of up to 120 counters, such as 10×10 or 30×4, held a byte each in four vector registers.
//!
//! A step on so few cells is over before a [`CounterGrid`] has allocated its first mask, so they
//! have a layout of their own. Any [`CounterRule`] runs on it unchanged.
//!
//! The columns are dealt out to the four vectors in turn. The even rows fill the first half of each
//! vector, and the odd rows the second. This is where the cells of a 10×10 grid go:
//!
//! ```text
//!            row 0    row 2       row 8    spare | row 1    row 3       row 9    spare
//! vector 0   0 4 8    0 4 8  ...  0 4 8    .     | 0 4 8    0 4 8  ...  0 4 8    .
//! vector 1   1 5 9    1 5 9       1 5 9    .     | 1 5 9    1 5 9       1 5 9    .
//! vector 2   2 6 .    2 6 .       2 6 .    .     | 2 6 .    2 6 .       2 6 .    .
//! vector 3   3 7 .    3 7 .       3 7 .    .     | 3 7 .    3 7 .       3 7 .    .
//! ```
//!
//! So most neighbours are the same byte of another vector, or of the other half. A byte shuffle
//! fetches the rest, and takes the spare byte where a cell has no neighbour.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32};

use super::chain;
use super::digits::each_of_four;
use super::planes::CounterGrid;
use super::rule::{CounterRule, Counters, Mask};
use crate::sealed::Sealed;

/// About the nanoseconds of a step with a chain reaction.
pub(super) const STEP_COST: u64 = 30;
/// The byte of each half that is never a cell.
const SPARE: usize = 15;
/// The counter of a byte that is not a cell. It is too low for any comparison to pick it.
const OUTSIDE: i8 = -64;

type Vectors<S> = [i8x32<S>; 4];

/// A small grid in plain memory, as it is kept between runs.
#[derive(Clone, Copy)]
pub(super) struct SmallBytes {
    counts: [[i8; 32]; 4],
    /// The bytes that a row takes in each vector.
    stride: usize,
}

impl SmallBytes {
    /// `None` if the grid does not fit.
    #[inline]
    pub fn new(grid: &CounterGrid) -> Option<Self> {
        let (width, height) = (grid.width(), grid.height());
        let fits = |columns: usize, rows: usize| columns.div_ceil(4) * rows.div_ceil(2) <= SPARE;
        // A rule cannot tell rows from columns, so a grid that fits only on its side is turned.
        let turned = !fits(width, height);
        if turned && !fits(height, width) {
            return None;
        }
        let stride = if turned { height } else { width }.div_ceil(4);
        let mut counts = [[OUTSIDE; 32]; 4];
        for y in 0..height {
            let digits = each_of_four!(|place| grid.planes[place].row(y)[0]);
            for x in 0..width {
                let (column, row) = if turned { (y, x) } else { (x, y) };
                counts[column % 4][row % 2 * 16 + row / 2 * stride + column / 4] =
                    digits.iter().rfold(0, |value, digit| value << 1 | (digit >> x & 1) as i8);
            }
        }
        Some(Self { counts, stride })
    }
}

/// A small grid in registers, while a rule runs on it.
#[derive(Clone, Copy)]
pub(super) struct SmallGrid<S: Simd> {
    counts: Vectors<S>,
    /// An amount still to be added to every counter. The optimiser knows it at each point of a
    /// rule, and folds it into the comparisons and additions that follow.
    pending: u8,
    /// The most that each byte may hold: 15 for a cell, and otherwise [`OUTSIDE`].
    ceilings: Vectors<S>,
    /// The shuffles that fetch the byte before and the byte after, within a row.
    from_west: u8x32<S>,
    from_east: u8x32<S>,
    /// The shuffle that fetches the row before in the first half, and the row after in the second.
    from_next_row: u8x32<S>,
}

/// A set of a [`SmallGrid`]'s cells.
pub(super) struct SmallMask<S: Simd> {
    /// -1 for a cell in the set, and 0 for any other byte.
    cells: Vectors<S>,
    /// The sum of `cells` over the 3×3 square around each cell. A chain reaction has these sums
    /// already, and where a rule does not use them, they are optimised away.
    squares: Vectors<S>,
}

impl<S: Simd> SmallGrid<S> {
    #[inline(always)]
    pub fn load(simd: S, &SmallBytes { ref counts, stride }: &SmallBytes) -> Self {
        let [mut west, mut east, mut next_row] = [[SPARE as u8; 32]; 3];
        for (at, column) in (0..SPARE).zip((0..stride).cycle()) {
            if column > 0 {
                for half in [0, 16] {
                    (west[half + at], east[half + at - 1]) = (at as u8 - 1, at as u8);
                }
            }
            if let Some(above) = at.checked_sub(stride) {
                (next_row[at], next_row[16 + above]) = (above as u8, at as u8);
            }
        }
        let counts = each_of_four!(|k| i8x32::load_array_ref(simd, &counts[k]));
        Self {
            counts,
            pending: 0,
            ceilings: each_of_four!(|k| counts[k]
                .simd_lt(0)
                .select(counts[k], i8x32::splat(simd, 15))),
            from_west: u8x32::load_array(simd, west),
            from_east: u8x32::load_array(simd, east),
            from_next_row: u8x32::load_array(simd, next_row),
        }
    }

    /// Writes the counters back to where they were loaded from.
    #[inline(always)]
    pub fn store(&self, to: &mut SmallBytes) {
        to.counts = each_of_four!(|k| *self.counts[k]);
    }

    /// Takes a step of rule `R`.
    #[inline(always)]
    pub fn step<R: CounterRule>(&mut self) -> u64 {
        // Nothing is pending between steps. Saying so here as well tells the optimiser.
        self.pending = 0;
        let counted = R::step(self);
        (self.counts, self.pending) = (self.values(), 0);
        counted
    }

    /// The counters with what is pending added.
    #[inline(always)]
    fn values(&self) -> Vectors<S> {
        match self.pending as i8 {
            0 => self.counts,
            pending => each_of_four!(|k| (self.counts[k] + pending).min(self.ceilings[k])),
        }
    }

    #[inline(always)]
    fn mask(&self, cells: Vectors<S>) -> SmallMask<S> {
        let [a, b, c, d] = cells;
        let across = [
            a + b + d.swizzle_dyn_within_blocks(self.from_west),
            a + b + c,
            c + d + b,
            c + d + a.swizzle_dyn_within_blocks(self.from_east),
        ];
        let squares = each_of_four!(|k| {
            let other_half = across[k].slide::<16>(across[k]);
            across[k] + other_half + other_half.swizzle_dyn_within_blocks(self.from_next_row)
        });
        SmallMask { cells, squares }
    }
}

/// Compares two grids between steps, when nothing is pending.
impl<S: Simd> PartialEq for SmallGrid<S> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let ([a, b, c, d], [e, f, g, h]) = (self.counts, other.counts);
        a.simd_eq(e).all_true() && (b.simd_eq(f) & c.simd_eq(g) & d.simd_eq(h)).all_true()
    }
}

impl<S: Simd> Sealed for SmallGrid<S> {}

impl<S: Simd> Counters for SmallGrid<S> {
    type Mask = SmallMask<S>;

    #[inline(always)]
    fn add(&mut self, amount: u8) {
        self.pending = self.pending.saturating_add(amount).min(15);
    }

    #[inline(always)]
    fn add_neighbours(&mut self, mask: &SmallMask<S>) {
        self.counts = each_of_four!(|k| {
            let neighbours = mask.cells[k] - mask.squares[k];
            (self.counts[k] + self.pending as i8 + neighbours).min(self.ceilings[k])
        });
        self.pending = 0;
    }

    #[inline(always)]
    fn set(&mut self, SmallMask { cells, .. }: &SmallMask<S>, value: u8) {
        let old = self.values();
        self.counts = each_of_four!(|k| old[k] & !cells[k] | cells[k] & value.min(15) as i8);
        self.pending = 0;
    }

    #[inline(always)]
    fn equal_to(&self, value: u8) -> SmallMask<S> {
        let values = self.values();
        self.mask(each_of_four!(|k| values[k].simd_eq(value.min(16) as i8).to_vector()))
    }

    #[inline(always)]
    fn at_least(&self, value: u8) -> SmallMask<S> {
        let least = if value < 16 { value as i8 - self.pending as i8 } else { 16 };
        self.mask(each_of_four!(|k| self.counts[k].simd_gt(least - 1).to_vector()))
    }

    #[inline(always)]
    fn chain_reaction(&self, threshold: u8) -> SmallMask<S> {
        // A cell fires if its excess and the fired cells of its square add up to more than 0.
        let bias = (chain::bias(threshold) + self.pending) as i8 - 15;
        let excess = each_of_four!(|k| self.counts[k] + bias);
        let none = i8x32::splat(excess[0].simd, 0);
        let (mut squares, mut fired_before) = ([none; 4], none);
        loop {
            let cells = each_of_four!(|k| excess[k].simd_gt(squares[k]).to_vector());
            // A cell that has fired stays so, and therefore any new one shows in this sum.
            let fired = (cells[0] + cells[1]) + (cells[2] + cells[3]);
            if fired_before.simd_gt(fired).to_bitmask() == 0 {
                return SmallMask { cells, squares };
            }
            (squares, fired_before) = (self.mask(cells).squares, fired);
        }
    }
}

impl<S: Simd> Sealed for SmallMask<S> {}

impl<S: Simd> Mask for SmallMask<S> {
    #[inline(always)]
    fn population(&self) -> u64 {
        let [a, b, c, d] = each_of_four!(|k| self.cells[k].simd_lt(0).to_bitmask());
        u64::from((a << 32 | b).count_ones() + (c << 32 | d).count_ones())
    }
}
