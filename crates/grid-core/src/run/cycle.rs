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

use super::meter::Meter;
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

/// An earlier state to compare with, which moves up whenever the step count doubles.
pub(crate) struct EarlierState<S> {
    state: S,
    step: u64,
}

impl<S: Clone + PartialEq> EarlierState<S> {
    #[inline(always)]
    pub(crate) fn new(state: &S) -> Self {
        Self { state: state.clone(), step: 0 }
    }

    /// Takes the state after each step in turn, and returns the cycle's length once it closes.
    #[inline(always)]
    pub(crate) fn period(&mut self, state: &S, step: u64) -> Option<u64> {
        if *state == self.state {
            return Some(step - self.step);
        }
        if step / 2 >= self.step {
            self.state.clone_from(state);
            self.step = step;
        }
        None
    }
}

/// Applies `step` to `state` `steps` times, skipping whole cycles.
pub fn skip<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S),
) -> Result<(), Error> {
    let counted = |state: &mut S| {
        step(state);
        0
    };
    total(state, steps, meter, counted).map(drop)
}

/// Like [`skip`], and adds up what the steps return, the skipped ones included.
#[inline(always)]
pub fn total<S: Clone + PartialEq>(
    state: &mut S,
    steps: u64,
    meter: &mut Meter,
    mut step: impl FnMut(&mut S) -> u64,
) -> Result<u128, Error> {
    let mut earlier = EarlierState::new(state);
    let (mut done, mut sum, mut earlier_sum) = (0, 0, 0);
    let mut skipped = false;
    while done < steps {
        meter.set_remaining(steps - done);
        meter.step()?;
        sum += u128::from(step(state));
        done += 1;
        if skipped {
            continue;
        }
        if let Some(length) = earlier.period(state, done) {
            let cycles = (steps - done) / length;
            sum += u128::from(cycles) * (sum - earlier_sum);
            done += cycles * length;
            skipped = true;
            meter.extend(length);
        } else if earlier.step == done {
            earlier_sum = sum;
        }
    }
    Ok(sum)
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
    let mut ahead = state.clone();
    let mut earlier = EarlierState::new(state);
    let mut done = 0;
    let length = loop {
        meter.step()?;
        done += 1;
        if step(&mut ahead) {
            *state = ahead;
            return Ok(Search::Found(done));
        }
        if let Some(length) = earlier.period(&ahead, done) {
            break length;
        }
    };

    // Two walkers a cycle apart meet where the cycle starts.
    meter.extend(2 * done);
    ahead.clone_from(state);
    for _ in 0..length {
        meter.step()?;
        step(&mut ahead);
    }
    let mut start = 0;
    while ahead != *state {
        for walker in [&mut ahead, &mut *state] {
            meter.step()?;
            step(walker);
        }
        start += 1;
    }
    Ok(Search::Never(Cycle { start, length }))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::Context;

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
}
