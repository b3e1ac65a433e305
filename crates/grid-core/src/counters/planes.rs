//! A grid of counters of any size, held as four bitmaps: one for each binary digit.

use std::ops::AddAssign;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::chain;
use super::digits::Counter;
use super::rule::{Counters, Mask};
use crate::bits::{
    Bitmap, digits_at_least, digits_equal, dispatch, load_bytes, low_bits, outlined,
};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::sealed::Sealed;

/// [`Counters`] of any size, held as one [`Bitmap`] for each binary digit.
///
/// Methods that take a bitmap or another grid panic if the sizes differ.
///
/// ```
/// use grid_core::{Counters, text};
///
/// let live = text::picture("...\n###\n...")?;
/// let near = live.neighbour_counts();
/// let next = near.equal_to(3) | near.equal_to(2) & live;
/// assert_eq!(next.to_string(), ".#.\n.#.\n.#.\n");
/// # Ok::<(), text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "bit-sliced", alias = "neighbor counts")]
pub struct CounterGrid {
    pub(super) planes: [Bitmap; 4],
}

/// Replaces every vector of counters, `$old` at word `$offset`, by `$new`.
macro_rules! update {
    ($grid:expr, |$simd:pat_param, $offset:ident, $old:ident| $new:expr) => {{
        outlined(|| dispatch!(simd => for $offset in $grid.planes[0].vector_offsets() {
            let ($simd, $old) = (simd, Counter::load(simd, &$grid.planes, $offset));
            let Counter(digits) = $new;
            for (plane, digit) in $grid.planes.iter_mut().zip(digits) {
                plane.store($offset, digit);
            }
        }));
    }};
}

/// The cells for which `$test` holds of their counters, `$count`.
macro_rules! select {
    ($grid:expr, |$count:ident| $test:expr) => {{
        let mut cells = $grid.planes[0].blank_like();
        outlined(|| dispatch!(simd => for offset in cells.vector_offsets() {
            let $count = Counter::load(simd, &$grid.planes, offset);
            cells.store(offset, $test);
        }));
        cells.clip();
        cells
    }};
}

impl CounterGrid {
    /// Counters with these values. A value past 15 counts as 15.
    #[inline]
    pub fn new(values: &Grid<u8>) -> Self {
        let (width, height) = (values.width(), values.height());
        let mut planes = [(); 4].map(|()| Bitmap::blank(width, height));
        outlined(|| {
            dispatch!(simd => for y in 0..height {
                for x in (0..width).step_by(64) {
                    let bytes = load_bytes(simd, &values.cells()[y * width + x..]).min(15);
                    let inside = low_bits((width - x).min(64));
                    for (place, plane) in planes.iter_mut().enumerate() {
                        let digits = (bytes & (1 << place)).simd_eq(1 << place).to_bitmask();
                        plane.row_mut(y)[x / 64] = digits & inside;
                    }
                }
            })
        });
        Self { planes }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.planes[0].width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.planes[0].height()
    }

    /// The counter at `point`; 0 outside.
    pub fn get(&self, point: Point) -> u8 {
        self.planes.iter().rfold(0, |value, plane| value << 1 | u8::from(plane.get(point)))
    }

    pub(crate) fn zeros_like(cells: &Bitmap) -> Self {
        Self { planes: std::array::from_fn(|_| cells.blank_like()) }
    }

    /// Adds 1 to the counters of `cells`.
    #[inline]
    pub(crate) fn increment(&mut self, cells: &Bitmap) {
        self.planes[0].assert_same_size(cells);
        update!(self, |simd, offset, old| old.plus(Counter::masked(cells.load(simd, offset), 1)));
    }

    fn clip(&mut self) {
        self.planes.iter_mut().for_each(Bitmap::clip);
    }
}

impl Sealed for CounterGrid {}

impl Counters for CounterGrid {
    type Mask = Bitmap;

    #[inline]
    fn add(&mut self, amount: u8) {
        update!(self, |simd, offset, old| old
            .plus(Counter::masked(u64x8::splat(simd, !0), amount)));
        self.clip();
    }

    #[inline]
    fn add_neighbours(&mut self, cells: &Bitmap) {
        self.planes[0].assert_same_size(cells);
        update!(self, |simd, offset, old| old.plus_ring(&cells.load_rows(simd, offset)));
        self.clip();
    }

    #[inline]
    fn set(&mut self, cells: &Bitmap, value: u8) {
        self.planes[0].assert_same_size(cells);
        update!(self, |simd, offset, old| old.replaced(cells.load(simd, offset), value));
    }

    #[inline]
    fn equal_to(&self, value: u8) -> Bitmap {
        select!(self, |count| digits_equal(&count.0, count.0[0], value))
    }

    #[inline]
    fn at_least(&self, value: u8) -> Bitmap {
        select!(self, |count| digits_at_least(&count.0, count.0[0], value))
    }

    #[inline]
    fn chain_reaction(&self, threshold: u8) -> Bitmap {
        let mut biased = self.clone();
        biased.add(chain::bias(threshold));
        outlined(|| chain::spread(self.at_least(threshold), &biased.planes))
    }
}

/// Adds cell by cell, stopping at 15.
impl AddAssign<&Self> for CounterGrid {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.planes[0].assert_same_size(&other.planes[0]);
        update!(self, |simd, offset, old| old.plus(Counter::load(simd, &other.planes, offset)));
    }
}

impl Sealed for Bitmap {}

impl Mask for Bitmap {
    fn population(&self) -> u64 {
        Bitmap::population(self)
    }
}

impl Bitmap {
    /// For each cell, how many of the eight around it are set.
    #[inline]
    #[doc(alias = "neighbor_counts")]
    pub fn neighbour_counts(&self) -> CounterGrid {
        let mut counts = CounterGrid::zeros_like(self);
        counts.add_neighbours(self);
        counts
    }
}
