//! The engine for a bounded board: a bitmap with dead edges, or on a torus.
//!
//! Stepping a large board a generation at a time would mostly wait for memory. So a pass takes
//! the board on by up to 64 generations, one cache-sized piece after another (temporal blocking):
//!
//! ```text
//! +-----------+-----------+
//! |  patch    |  patch    |   A slab is the whole rows that one thread works out.
//! |===========|           |   A patch is a slab's part of up to 4,096 columns.
//! |  strip    |           |   A strip is the 32 rows of a patch that are stepped together.
//! |===========|           |
//! +-----------+-----------+
//! |  the next slab        |
//! +-----------------------+
//! ```

mod buffer;
mod edges;
mod pass;
mod patch;
mod span;
mod workers;

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use fearless_simd::Level;

use super::cells::Cells;
use crate::bits::{self, Bitmap};
use crate::error::Error;
use crate::geometry::{Bounds, Point, check_coordinates};
use crate::life::kernels::kernel::Kernel;
use crate::life::rule::Rule;
use crate::run::orbit::{Orbit, Pace, drive};
use crate::run::{Context, Meter};
pub use edges::Edges;
use pass::{BoardPass, PASS_GENERATIONS};
use workers::Worker;

/// Runs this long look for a cycle, which takes a third copy of the board.
const CYCLE_SEARCH_STEPS: u64 = 1 << 14;
/// The work, in a pass and in the whole run, below which threads cost more than they save.
const THREADED_PASS_WORK: u64 = 1 << 18;
const THREADED_RUN_WORK: u64 = 1 << 21;

/// A bounded board, with the buffers that its passes reuse.
#[derive(Clone)]
pub(super) struct Board {
    pub cells: Bitmap,
    pub area: Bounds,
    edges: Edges,
    kernel: Arc<dyn Kernel>,
    /// Where a pass writes, before it changes places with `cells`.
    spare: Option<Bitmap>,
    /// What each thread keeps from one pass to the next.
    workers: Vec<Worker>,
}

impl Board {
    #[inline]
    pub fn new(
        cells: &Cells,
        area: Bounds,
        edges: Edges,
        rule: Rule,
        context: &Context,
    ) -> Result<Self, Error> {
        check_coordinates(area)?;
        let [width, height] =
            [area.width(), area.height()].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        if cells.bounds().is_some_and(|bounds| !area.encloses(bounds)) {
            let reason = format!("a live cell is outside the {width}×{height} board");
            return Err(Error::Invalid(reason));
        }
        context.check_memory(Bitmap::bytes_for(width, height).saturating_mul(3))?;
        let mut bitmap = Bitmap::new(width, height)?;
        cells.words().for_each(|(start, bits)| bitmap.insert_word(start - area.min, bits));
        let kernel = rule.kernel();
        Ok(Self { cells: bitmap, area, edges, kernel, spare: None, workers: Vec::new() })
    }

    /// The live cells, as [`Cells::insert_word`] takes them.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        self.cells.words().map(|(start, bits)| (start + self.area.min, bits))
    }

    #[inline]
    pub fn to_cells(&self, context: &Context) -> Result<Cells, Error> {
        let mut cells = Cells::new();
        for (start, bits) in self.words() {
            context.check_memory(cells.bytes())?;
            cells.insert_word(start, bits);
        }
        context.check_memory(cells.bytes()).map(|()| cells)
    }

    #[inline]
    pub fn advance(&mut self, remaining: &mut u64, context: &Context) -> Result<(), Error> {
        let step_cost = (self.cells.width().div_ceil(1024) * self.cells.height()) as u64 * 5 + 40;
        let threaded = step_cost * PASS_GENERATIONS >= THREADED_PASS_WORK
            && step_cost.saturating_mul(*remaining) >= THREADED_RUN_WORK;
        let pool = threaded.then(|| context.pool()).flatten();
        self.workers
            .resize_with(pool.map_or(1, |pool| pool.current_num_threads()), Worker::default);
        let (steps, level) = (*remaining, bits::level());
        let pace = Pace { interval: PASS_GENERATIONS, first: PASS_GENERATIONS, ..Pace::EVERY_STEP };
        let mut work = || {
            let meter = context.run_meter(step_cost, steps);
            let mut run = BoardRun { board: self, steps, remaining, step_cost, level, meter };
            drive(&mut run, steps, (steps >= CYCLE_SEARCH_STEPS).then_some(pace)).map(drop)
        };
        if let Some(pool) = pool { pool.install(work) } else { work() }
    }

    #[inline]
    fn pass(&mut self, generations: usize, level: Level) {
        let Self { cells, edges, kernel, spare, workers, .. } = self;
        let spare = spare.get_or_insert_with(|| cells.blank_like());
        let pass = BoardPass { from: cells, edges: *edges, kernel: &**kernel, level, generations };
        workers::share(&pass, spare.rows_mut(), workers);
        std::mem::swap(cells, spare);
    }
}

/// A board while it is being stepped, a pass at a time.
struct BoardRun<'a> {
    board: &'a mut Board,
    steps: u64,
    remaining: &'a mut u64,
    step_cost: u64,
    level: Level,
    meter: Meter<'a>,
}

impl Orbit for BoardRun<'_> {
    type Checkpoint = Bitmap;

    #[inline]
    fn done(&self) -> u64 {
        self.steps - *self.remaining
    }

    #[inline]
    fn advance(&mut self, until: u64) -> Result<ControlFlow<()>, Error> {
        let generations = PASS_GENERATIONS.min(until - self.done());
        self.meter.set_remaining(*self.remaining);
        self.meter.spend(self.step_cost * generations)?;
        if self.meter.is_hopeless() {
            let what =
                format!("a run of {} steps, on a board that does not repeat soon,", self.steps);
            return Err(Error::limit(what, "about two weeks of work"));
        }
        self.board.pass(generations as usize, self.level);
        *self.remaining -= generations;
        Ok(Continue(()))
    }

    #[inline]
    fn checkpoint(&self) -> Bitmap {
        self.board.cells.clone()
    }

    #[inline]
    fn is_back_at(&mut self, earlier: &Bitmap) -> bool {
        self.board.cells == *earlier
    }

    #[inline]
    fn close_cycle(&mut self, _: Bitmap, length: u64) -> Result<ControlFlow<()>, Error> {
        *self.remaining %= length;
        self.meter.extend(*self.remaining);
        Ok(Continue(()))
    }
}
