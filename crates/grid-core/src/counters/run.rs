//! Runs a rule on counters for many steps, in the layout that suits the grid's size.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::planes::CounterGrid;
use super::rule::CounterRule;
use super::small::{self, SmallBytes, SmallGrid};
use crate::bits::{align_stack, dispatch_shuffles};
use crate::error::Error;
use crate::run::clock::Clockless;
use crate::run::cycle::{self, Cycle, Search};
use crate::run::{Context, Meter};

/// The most steps whose counts a [`CounterRun`] remembers.
const MOST_REMEMBERED: u64 = 1 << 12;

/// A grid of counters and all that follows from it under rule `R`, for asking several questions.
///
/// It remembers the steps of its first [`total`](Self::total), if those are at most 4,096 and skip
/// no cycle, and a [`search`](Self::search) goes on from there. So as a puzzle's input, it lets
/// the second part reuse the steps of the first.
///
/// ```
/// use grid_core::cycle::Search;
/// use grid_core::{Context, CounterGrid, CounterRun, counter_rule, text};
///
/// /// Trees dry out, and a tree burns once its dryness and burning neighbours come to 9.
/// struct Wildfire;
///
/// counter_rule!(Wildfire, |dryness| {
///     dryness.add(1);
///     let burnt = dryness.chain_reaction(9);
///     dryness.set(&burnt, 0);
///     burnt.population()
/// });
///
/// let forest = CounterRun::<Wildfire>::new(CounterGrid::new(&text::digits("70443")?));
/// assert_eq!(forest.total(3, &Context::new())?, 1);
/// assert_eq!(forest.search(|burnt| burnt >= 3, &Context::new())?, Search::Found(5));
/// # anyhow::Ok(())
/// ```
pub struct CounterRun<R> {
    grid: CounterGrid,
    opening: OnceLock<Opening>,
    rule: PhantomData<fn(R)>,
}

/// The first steps of a run: what each of them counted, and the counters after the last.
struct Opening {
    counts: Vec<u64>,
    end: LaidOut,
}

impl<R: CounterRule> CounterRun<R> {
    /// The run that starts from `grid`. No step is taken yet.
    pub fn new(grid: CounterGrid) -> Self {
        Self { grid, opening: OnceLock::new(), rule: PhantomData }
    }

    /// The counters before the first step.
    pub fn start(&self) -> &CounterGrid {
        &self.grid
    }

    /// Adds up what the first `steps` steps count, skipping cycles.
    pub fn total(&self, steps: u64, context: &Context) -> Result<u128, Error> {
        let mut counts = vec![0; if steps <= MOST_REMEMBERED { steps as usize } else { 0 }];
        let mut end = LaidOut::new(&self.grid);
        let (total, taken) = end.total::<R>(steps, &mut counts, context)?;
        if taken == steps && counts.len() as u64 == steps {
            self.opening.get_or_init(|| Opening { counts, end });
        }
        Ok(total)
    }

    /// Finds the first step whose count meets `goal`, or the cycle that never does.
    pub fn search(&self, goal: impl Fn(u64) -> bool, context: &Context) -> Result<Search, Error> {
        if let Some(opening) = self.opening.get()
            && let Some(found) = opening.search::<R>(&goal, context)?
        {
            return Ok(found);
        }
        self.grid.search::<R>(goal, context)
    }
}

impl Opening {
    /// Searches these steps and then those that follow. Gives `None` if the run is in its cycle
    /// by the end of these steps, since only a search from the start can tell where that began.
    fn search<R: CounterRule>(
        &self,
        goal: &impl Fn(u64) -> bool,
        context: &Context,
    ) -> Result<Option<Search>, Error> {
        let mut meter = context.meter(self.end.step_cost());
        for (step, &count) in (1..).zip(&self.counts) {
            meter.step()?;
            if goal(count) {
                return Ok(Some(Search::Found(step)));
            }
        }
        let before = self.counts.len() as u64;
        Ok(match self.end.clone().search::<R>(goal, meter)? {
            Search::Found(step) => Some(Search::Found(before + step)),
            Search::Never(Cycle { start: 0, .. }) => None,
            Search::Never(Cycle { start, length }) => {
                Some(Search::Never(Cycle { start: before + start, length }))
            }
        })
    }
}

impl CounterGrid {
    /// Adds up what `steps` steps of rule `R` count, skipping cycles.
    pub fn total<R: CounterRule>(&self, steps: u64, context: &Context) -> Result<u128, Error> {
        Ok(LaidOut::new(self).total::<R>(steps, &mut [], context)?.0)
    }

    /// Finds the first step of rule `R` whose count meets `goal`, or the cycle that never does.
    ///
    /// To ask for a total as well, a [`CounterRun`] saves taking the same steps twice.
    pub fn search<R: CounterRule>(
        &self,
        goal: impl Fn(u64) -> bool,
        context: &Context,
    ) -> Result<Search, Error> {
        let start = LaidOut::new(self);
        let meter = context.meter(start.step_cost());
        start.search::<R>(&goal, meter)
    }

    fn step<R: CounterRule>(&mut self) -> u64 {
        R::step(self)
    }
}

/// A copy of a grid, in the layout in which its steps are fastest.
#[derive(Clone)]
enum LaidOut {
    Small(SmallBytes),
    Planes(CounterGrid),
}

/// Evaluates `$body` with `$counters` as the [`Counters`](super::Counters) of a [`LaidOut`].
macro_rules! with_counters {
    ($laid_out:expr, |$counters:ident| $body:expr) => {
        match $laid_out {
            LaidOut::Small(bytes) => dispatch_shuffles!(simd => {
                align_stack();
                let $counters = &mut SmallGrid::load(simd, bytes);
                let result = $body;
                $counters.store(bytes);
                result
            }),
            LaidOut::Planes($counters) => $body,
        }
    };
}

impl LaidOut {
    #[inline]
    fn new(grid: &CounterGrid) -> Self {
        SmallBytes::new(grid).map_or_else(|| Self::Planes(grid.clone()), Self::Small)
    }

    /// About the nanoseconds of a step with a chain reaction.
    #[inline]
    fn step_cost(&self) -> u64 {
        match self {
            Self::Small(_) => small::STEP_COST,
            // The step's allocations, and then its words.
            Self::Planes(grid) => 400 + 45 * (grid.planes[0].stride() * grid.height()) as u64,
        }
    }

    /// Advances by `steps`. Gives their total and how many of them were not skipped, and writes
    /// the counts of those to `counts`, as far as there is room.
    fn total<R: CounterRule>(
        &mut self,
        steps: u64,
        counts: &mut [u64],
        context: &Context,
    ) -> Result<(u128, u64), Error> {
        let cost = self.step_cost();
        with_counters!(self, |counters| {
            let mut taken = 0;
            let total = cycle::total_with(
                Clockless,
                counters,
                steps,
                &mut context.run_meter(cost, steps),
                #[inline(always)]
                |counters| {
                    let count = counters.step::<R>();
                    if let Some(slot) = counts.get_mut(taken as usize) {
                        *slot = count;
                    }
                    taken += 1;
                    Ok(count)
                },
            );
            total.map(|total| (total, taken))
        })
    }

    fn search<R: CounterRule>(
        mut self,
        goal: &impl Fn(u64) -> bool,
        mut meter: Meter,
    ) -> Result<Search, Error> {
        with_counters!(&mut self, |counters| cycle::search_with(
            Clockless,
            counters,
            &mut meter,
            #[inline(always)]
            |counters| Ok(goal(counters.step::<R>())),
        ))
    }
}

crate::debug::summarise!([R] CounterRun<R>);
