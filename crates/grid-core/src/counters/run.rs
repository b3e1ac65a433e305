//! Runs a rule for many steps.

use super::planes::CounterGrid;
use super::rule::CounterRule;
use super::small::{self, SmallGrid};
use crate::bits::dispatch;
use crate::error::Error;
use crate::run::Context;
use crate::run::cycle::{self, Search};

/// Evaluates `$body` with a copy of `$grid` in the best layout, and with the cost of a step in it.
macro_rules! in_best_layout {
    ($grid:expr, |$counters:ident, $cost:ident| $body:expr) => {
        if small::fits($grid) {
            dispatch!(simd => {
                let ($counters, $cost) = (&mut SmallGrid::new(simd, $grid), small::STEP_COST);
                $body
            })
        } else {
            let ($counters, $cost) = (&mut $grid.clone(), $grid.step_cost());
            $body
        }
    };
}

impl CounterGrid {
    /// Adds up what `steps` steps of rule `R` count, skipping cycles.
    pub fn total<R: CounterRule>(&self, steps: u64, context: &Context) -> Result<u128, Error> {
        in_best_layout!(self, |counters, cost| cycle::total(
            counters,
            steps,
            &mut context.run_meter(cost, steps),
            #[inline(always)]
            |counters| counters.step::<R>(),
        ))
    }

    /// Finds the first step of rule `R` whose count meets `goal`, or the cycle that never does.
    pub fn search<R: CounterRule>(
        &self,
        goal: impl Fn(u64) -> bool,
        context: &Context,
    ) -> Result<Search, Error> {
        in_best_layout!(self, |counters, cost| cycle::search(
            counters,
            &mut context.meter(cost),
            #[inline(always)]
            |counters| goal(counters.step::<R>()),
        ))
    }

    fn step<R: CounterRule>(&mut self) -> u64 {
        R::step(self)
    }

    /// About the nanoseconds of a step with a chain reaction: its allocations, and then its words.
    fn step_cost(&self) -> u64 {
        400 + 45 * (self.planes[0].stride() * self.height()) as u64
    }
}
