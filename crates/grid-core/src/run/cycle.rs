//! Finds and skips cycles in any state, holding two or three copies of it (Brent's method).
//!
//! ```
//! use grid_core::cycle::{self, Cycle, Search};
//! use grid_core::Context;
//!
//! let context = Context::new();
//! let double = |n: &mut u32| *n = *n * 2 % 100;
//!
//! let mut n = 1;
//! cycle::skip(&mut n, 1_000_000_000_000, &mut context.meter(1), double)?;
//! assert_eq!(n, 76);
//!
//! let odd = cycle::search(&mut 1, &mut context.meter(1), |n| {
//!     double(n);
//!     *n % 2 == 1
//! })?;
//! assert_eq!(odd, Search::Never(Cycle { start: 2, length: 20 }));
//! # Ok::<(), grid_core::Error>(())
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use super::clock::Clocks;
use super::inspection::Inspector;
use super::meter::Meter;
use super::orbit::{Orbit, Pace, drive};
use crate::error::Error;

/// The smallest `start` and `length` for which the state after `start` steps is also the state
/// after `start + length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The steps before the cycle.
    pub start: u64,
    /// The steps in the cycle.
    pub length: u64,
}

/// How a [`search`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// The goal was first met in this step, counted from 1.
    Found(u64),
    /// The state repeats without ever meeting the goal.
    Never(Cycle),
}

/// Applies `step` to `state` `steps` times, skipping whole cycles.
///
/// Two states that are equal must have the same future. Runs inside a step count against the
/// meter's budget if they are given its context.
///
/// For a [`Field`](crate::Field), use [`Field::repeat`](crate::Field::repeat). A state that holds
/// fields works here if its `clone` copies each of them or its `==` compares it. A cycle then closes
/// only in the same phase of their rules, and their step counts include the skipped steps. Any other
/// field, such as one in an `Rc` whose bitmaps are compared, has neither.
pub fn skip<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S),
) -> Result<(), Error> {
    try_skip(state, steps, meter, |state| {
        step(state);
        Ok(())
    })
}

/// Like [`skip`], for a step that may fail.
///
/// ```
/// use grid_core::{Context, Error, cycle};
///
/// let collatz = |n: &mut u8| {
///     let next = if *n % 2 == 0 { Some(*n / 2) } else { n.checked_mul(3).map(|n| n + 1) };
///     *n = next.ok_or(Error::Invalid("the number has outgrown a byte".into()))?;
///     Ok(())
/// };
/// let (mut n, context) = (6, Context::new());
/// cycle::try_skip(&mut n, 1_000_000_000_000, &mut context.meter(1), collatz)?;
/// assert_eq!(n, 2);
/// assert!(cycle::try_skip(&mut 27, 100, &mut context.meter(1), collatz).is_err());
/// # anyhow::Ok(())
/// ```
pub fn try_skip<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S) -> Result<(), Error>,
) -> Result<(), Error> {
    try_total(state, steps, meter, |state| step(state).map(|()| 0)).map(drop)
}

/// Like [`skip`], and adds up what the steps return, the skipped ones included.
#[inline(always)]
pub fn total<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S) -> u64,
) -> Result<u128, Error> {
    try_total(
        state,
        steps,
        meter,
        #[inline(always)]
        |state| Ok(step(state)),
    )
}

/// Like [`total`], for a step that may fail.
#[inline(always)]
pub fn try_total<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    step: impl FnMut(&mut S) -> Result<u64, Error>,
) -> Result<u128, Error> {
    total_with(Inspector::NEW, state, steps, meter, step)
}

/// [`try_total`], with a given way to find the state's clocks.
#[inline(always)]
pub(crate) fn total_with<S: Clone>(
    mut clocks: impl Clocks<S>,
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    step: impl FnMut(&mut S) -> Result<u64, Error>,
) -> Result<u128, Error> {
    let mut orbit = PlainOrbit::new(&mut clocks, state, Some(steps), meter, step);
    drive(&mut orbit, steps, Some(Pace::EVERY_STEP))?;
    Ok(orbit.sum)
}

/// Applies `step` to `state` until it returns `true`, or until it is certain that it never will.
///
/// `state` is left as it is after the step that was found, or at the start of the cycle.
#[inline(always)]
pub fn search<S: Clone + PartialEq>(
    state: &mut S,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S) -> bool,
) -> Result<Search, Error> {
    try_search(
        state,
        meter,
        #[inline(always)]
        |state| Ok(step(state)),
    )
}

/// Like [`search`], for a step that may fail.
#[inline(always)]
pub fn try_search<S: Clone + PartialEq>(
    state: &mut S,
    meter: &mut Meter,
    step: impl FnMut(&mut S) -> Result<bool, Error>,
) -> Result<Search, Error> {
    search_with(Inspector::NEW, state, meter, step)
}

/// [`try_search`], with a given way to find the state's clocks.
#[inline(always)]
pub(crate) fn search_with<S: Clone>(
    mut clocks: impl Clocks<S>,
    state: &mut S,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S) -> Result<bool, Error>,
) -> Result<Search, Error> {
    let mut ahead = state.clone();
    let mut orbit = PlainOrbit::new(
        &mut clocks,
        &mut ahead,
        None,
        meter,
        #[inline(always)]
        |state: &mut S| Ok(step(state)?.into()),
    );
    let (repeat, done) = (drive(&mut orbit, u64::MAX, Some(Pace::EVERY_STEP))?, orbit.done);
    let Some(length) = repeat else {
        *state = ahead;
        return Ok(Search::Found(done));
    };

    // Two walkers a cycle apart meet where the cycle starts.
    meter.extend_for_cycle();
    ahead.clone_from(state);
    for _ in 0..length {
        meter.step()?;
        step(&mut ahead)?;
    }
    let mut start = 0;
    while !clocks.are_same(&ahead, state) {
        for walker in [&mut ahead, &mut *state] {
            meter.step()?;
            step(walker)?;
        }
        start += 1;
    }
    Ok(Search::Never(Cycle { start, length }))
}

/// The orbit of any state that can be cloned and compared.
struct PlainOrbit<'a, 'm, C, S, F> {
    clocks: &'a mut C,
    state: &'a mut S,
    /// The length of a run. A search has none, and ends when a step returns anything but 0.
    steps: Option<u64>,
    meter: &'a mut Meter<'m>,
    step: F,
    done: u64,
    sum: u128,
}

impl<'a, 'm, C: Clocks<S>, S, F> PlainOrbit<'a, 'm, C, S, F> {
    #[inline(always)]
    fn new(
        clocks: &'a mut C,
        state: &'a mut S,
        steps: Option<u64>,
        meter: &'a mut Meter<'m>,
        step: F,
    ) -> Self {
        // The steps and runs that came before are not this run's work.
        clocks.take_step_work(state);
        meter.ignore_ended_runs();
        Self { clocks, state, steps, meter, step, done: 0, sum: 0 }
    }
}

impl<C: Clocks<S>, S: Clone, F> Orbit for PlainOrbit<'_, '_, C, S, F>
where
    F: FnMut(&mut S) -> Result<u64, Error>,
{
    /// The state, and the sum so far.
    type Checkpoint = (S, u128);

    #[inline(always)]
    fn done(&self) -> u64 {
        self.done
    }

    #[inline(always)]
    fn advance(&mut self, _: u64) -> Result<ControlFlow<()>, Error> {
        if let Some(steps) = self.steps {
            self.meter.set_remaining(steps - self.done);
        }
        self.meter.step()?;
        let value = (self.step)(self.state)?;
        if C::HAS_INNER_RUNS {
            self.meter.count_ended_runs(self.clocks.take_step_work(self.state));
        }
        self.done += 1;
        self.sum += u128::from(value);
        Ok(if self.steps.is_none() && value != 0 { Break(()) } else { Continue(()) })
    }

    #[inline(always)]
    fn checkpoint(&self) -> (S, u128) {
        (self.state.clone(), self.sum)
    }

    #[inline(always)]
    fn is_back_at(&mut self, (earlier, _): &(S, u128)) -> bool {
        self.clocks.are_same(self.state, earlier)
    }

    #[inline(always)]
    fn close_cycle(
        &mut self,
        (earlier, sum): (S, u128),
        length: u64,
    ) -> Result<ControlFlow<()>, Error> {
        let Some(steps) = self.steps else { return Ok(Break(())) };
        let laps = self.clocks.skip_laps(self.state, &earlier, (steps - self.done) / length);
        self.sum += u128::from(laps) * (self.sum - sum);
        self.done += laps * length;
        self.meter.extend_for_cycle();
        Ok(Continue(()))
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::run::context::Context;

    /// Counts up, and falls back to `start` on reaching `start + length`.
    fn lasso(start: u64, length: u64) -> impl Fn(&mut u64) -> u64 + Copy {
        move |n| {
            *n = if *n + 1 == start + length { start } else { *n + 1 };
            *n
        }
    }

    #[test]
    fn every_small_lasso_is_measured_and_skipped_exactly() {
        let context = Context::new();
        for (start, length) in iproduct!(0..20, 1..20) {
            let step = lasso(start, length);
            let found = search(&mut 0, &mut context.meter(1), |n| step(n) == u64::MAX);
            assert_eq!(found, Ok(Search::Never(Cycle { start, length })));

            let (mut slow, mut sum) = (0, 0);
            for steps in 0..120 {
                let mut fast = 0;
                assert_eq!(total(&mut fast, steps, &mut context.meter(1), step), Ok(sum));
                assert_eq!(fast, slow);
                sum += u128::from(step(&mut slow));
            }
        }
    }

    #[test]
    fn a_goal_in_the_step_that_closes_the_cycle_is_found() {
        let found = search(&mut 0, &mut Context::new().meter(1), |n| lasso(0, 1)(n) == 0);
        assert_eq!(found, Ok(Search::Found(1)));
    }

    #[test]
    fn sums_do_not_wrap() {
        let sum = total(&mut (), u64::MAX, &mut Context::new().meter(1), |()| u64::MAX);
        assert_eq!(sum, Ok(u128::from(u64::MAX).pow(2)));
    }

    #[test]
    fn a_failed_step_ends_the_run() {
        let fault = Error::Invalid("three".into());
        let step = |n: &mut u32| {
            *n += 1;
            if *n == 3 { Err(fault.clone()) } else { Ok(()) }
        };
        let (mut n, context) = (0, Context::new());
        assert_eq!(try_skip(&mut n, 9, &mut context.meter(1), step), Err(fault.clone()));
        assert_eq!(n, 3);
        let searched = try_search(&mut 0, &mut context.meter(1), |n| step(n).map(|()| false));
        assert_eq!(searched, Err(fault));
    }

    #[test]
    fn runs_inside_the_steps_share_the_budget() {
        let steps_taken = |context: Context, inner_cost| {
            let mut taken = 0;
            let ended = try_skip(&mut taken, 1_000_000, &mut context.meter(1), |taken| {
                let mut inner = context.meter(inner_cost);
                *taken += 1;
                (0..10).try_for_each(|_| inner.step())
            });
            assert!(matches!(ended, Err(Error::Budget { .. })));
            taken
        };
        assert_eq!(steps_taken(Context::new().with_budget(Some(100)), 7), 10);
        assert_eq!(steps_taken(Context::new(), 1 << 27), 7);
    }
}
