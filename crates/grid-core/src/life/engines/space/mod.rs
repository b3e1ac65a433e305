//! The engine for more than two dimensions.
//!
//! Space is a stack of flat slices. `kinds` finds those that are bound to be equal, `slices` stores
//! one of each kind, and `stepper` advances them. A run first makes room for all its growth, so its
//! steps allocate nothing and meet no edge.
//!
//! Cells are bytes here, not bits. With 26 to 728 neighbours, adding is nearly all the work, and the
//! processor adds 32 bytes in one instruction, where a sum of bit planes takes twenty gates.

mod kinds;
mod slices;
mod stepper;

use super::cells::Cells;
use crate::bits::{Bitmap, dispatch, outlined};
use crate::error::Error;
use crate::geometry::{Bounds, Neighbourhood, Point};
use crate::life::rule::Rule;
use crate::run::Context;
use kinds::{Kinds, MOST_AXES};
use slices::{SHARERS, Slices, VECTOR_BYTES};
use stepper::Stepper;

const MOST_DIMENSIONS: usize = 2 + MOST_AXES;
/// The most work in one run, about two minutes.
const WORK_LIMIT: u64 = 1 << 37;
/// The most cells in the first slice, which is stored before any memory limit is known.
const MOST_CELLS: usize = 1 << 30;

/// Unbounded space of 2 to 6 dimensions that starts with one flat slice of live cells. Every cell
/// at distance 1 is a neighbour, and the rule's counts apply to them all.
///
/// Such a start looks the same when a further axis is reversed or two are exchanged, and so does
/// all that follows. Only one slice of each kind is stored and stepped.
///
/// ```
/// use grid_core::{Context, Rule, Space, text};
///
/// let mut space = Space::new(text::picture("###")?, 3, Rule::CONWAY)?;
/// space.advance(1, &Context::new())?;
/// assert_eq!(space.population(), 9);
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
#[doc(alias = "3D", alias = "4D", alias = "hypercube")]
pub struct Space {
    slices: Slices,
    kinds: Kinds,
    /// The steps taken, which is how far cells may have spread along any axis.
    reach: usize,
    rule: Rule,
}

impl Space {
    /// A space that holds `slice`. The rule must be on the Moore neighbourhood, and not B0.
    #[inline]
    pub fn new(slice: Bitmap, dimensions: usize, rule: Rule) -> Result<Self, Error> {
        outlined(|| {
            rule.check_unbounded()?;
            if rule.neighbourhood() != Neighbourhood::Moore
                || !(2..=MOST_DIMENSIONS).contains(&dimensions)
            {
                let reason =
                    format!("a space needs a Moore rule and 2 to {MOST_DIMENSIONS} dimensions");
                return Err(Error::Invalid(reason));
            }
            if slice.width().saturating_mul(slice.height()) > MOST_CELLS {
                let what = format!("a {}×{} slice", slice.width(), slice.height());
                return Err(Error::limit(what, format!("{MOST_CELLS} cells")));
            }
            let kinds = Kinds { axes: dimensions - 2 };
            Ok(Self { slices: Slices::new(&slice), kinds, reach: 0, rule })
        })
    }

    /// Runs `steps` generations. Refuses at once if growth at full speed would pass the memory
    /// limit, or take more than about two minutes.
    #[inline]
    pub fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        outlined(|| {
            if steps == 0 || self.slices.live().next().is_none() {
                return Ok(());
            }
            let step_work = self.plan_run(steps, context)?;
            let mut meter = context.run_meter(step_work, steps);
            meter.extend(steps);

            let steps = steps as usize;
            self.reach += steps;
            self.slices = self.slices.padded(steps, self.kinds.within(self.reach));
            let neighbour_lists = self.kinds.neighbour_lists(self.slices.len());
            let mut stepper = Stepper::new(&self.slices, neighbour_lists, self.rule);
            for remaining in (0..steps).rev() {
                // The room that is kept for the remaining steps is still empty.
                let rows = remaining..self.slices.height - remaining;
                let count = self.kinds.within(self.reach - remaining);
                dispatch!(simd => stepper.step(simd, &mut self.slices, count, rows));
                meter.set_remaining(remaining as u64);
                meter.step()?;
            }
            Ok(())
        })
    }

    /// Refuses a run that is too long or too large. Otherwise gives the work of its mean step.
    #[inline]
    fn plan_run(&self, steps: u64, context: &Context) -> Result<u64, Error> {
        let axes = self.kinds.axes;
        // In floating point, because the sizes of a hopeless run fit in no integer.
        let (reach, growth) = (self.reach as f64 + steps as f64, 2.0 * steps as f64);
        let slices: f64 = (1..=axes).map(|axis| 1.0 + reach / axis as f64).product();
        let [width, height] =
            [self.slices.width, self.slices.height].map(|side| side as f64 + growth);
        let (bytes, neighbours) =
            (width * height + VECTOR_BYTES as f64, self.kinds.neighbours() as f64);

        // The rows and each further axis grow evenly, so the mean step is a fraction of the last.
        let last_step_work = slices * bytes * (neighbours + 18.0) / 128.0;
        let step_work = last_step_work / (axes + 2) as f64;
        if step_work * steps as f64 > WORK_LIMIT as f64 {
            let what = format!("a run of {steps} steps in {} dimensions", axes + 2);
            return Err(Error::limit(what, "about two minutes of work"));
        }
        // The slices with their lists of neighbours, one of sums, and the old ones while they move.
        let others = slices * 8.0 * neighbours + bytes + self.slices.bytes.len() as f64;
        context.check_memory(((slices / SHARERS as f64).ceil() * bytes + others) as usize)?;
        Ok(step_work as u64)
    }

    /// The number of live cells.
    #[inline]
    pub fn population(&self) -> u128 {
        outlined(|| {
            dispatch!(simd => {
                let mut total = 0;
                for (index, kind) in (0..self.slices.len()).zip(self.kinds.iter()) {
                    if self.slices.is_live(index) {
                        let population = self.slices.population(simd, index);
                        total += u128::from(self.kinds.copies(kind)) * u128::from(population);
                    }
                }
                total
            })
        })
    }

    /// The smallest rectangle that holds the live cells of every slice, if there are any.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds> {
        outlined(|| Bounds::around_words(self.slices.live().flat_map(|index| self.words(index))))
    }

    /// Whether the cell at `point` is alive, in the slice at `further` along the further axes.
    /// The first slice has its top left cell at (0, 0), and missing coordinates are 0.
    pub fn get(&self, point: Point, further: &[i64]) -> bool {
        let [x, y] = [point.x, point.y].map(|at| (at as u64).wrapping_add(self.reach as u64));
        let index = self.kinds.index_within(further, self.reach);
        index.is_some_and(|index| self.slices.get(index, x, y))
    }

    /// The live cells of the slice at `further`, placed as for [`get`](Self::get).
    ///
    /// ```
    /// use grid_core::{Context, Point, Rule, Space, text};
    ///
    /// let mut space = Space::new(text::picture("###")?, 4, Rule::CONWAY)?;
    /// space.advance(1, &Context::new())?;
    /// assert!(space.slice(&[1, -1]).iter().eq([-1, 0, 1].map(|y| Point::new(1, y))));
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn slice(&self, further: &[i64]) -> Cells {
        let index = self.kinds.index_within(further, self.reach);
        outlined(|| index.map_or_else(Cells::new, |index| Cells::from_words(self.words(index))))
    }

    /// The live cells of a stored slice, placed as for [`get`](Self::get).
    fn words(&self, index: usize) -> impl Iterator<Item = (Point, u64)> {
        let corner = Point::new(1, 1) * -(self.reach as i64);
        self.slices.words(index).map(move |(start, bits)| (corner + start, bits))
    }
}

crate::debug::summarise!([] Space: population, bounds);
