//! The step count of a field, which has to stay right when a cycle is skipped.

/// Counts steps, and remembers how the rules that took them depend on the count.
pub(crate) struct Clock {
    steps: u64,
    /// The least common multiple of the rules' periods, or 0 if some rule has none.
    period: u64,
    /// How many runs were of a rule that depends on the count.
    phased_runs: u64,
    /// Whether more steps were skipped than `steps` can hold.
    overflowed: bool,
}

impl Clock {
    pub const START: Self = Self { steps: 0, period: 1, phased_runs: 0, overflowed: false };

    /// The number that a rule sees as its step.
    #[inline]
    pub fn now(&self) -> u64 {
        self.steps
    }

    /// The steps taken or skipped, up to `u64::MAX`.
    pub fn elapsed(&self) -> u64 {
        if self.overflowed { u64::MAX } else { self.steps }
    }

    /// Notes a run of a rule that is the same again after `period` steps, or never if that is 0.
    pub fn start_run(&mut self, period: u64) {
        if period != 1 {
            self.phased_runs += 1;
            self.period = common_period(self.period, period);
        }
    }

    #[inline]
    pub fn tick(&mut self, steps: u64) {
        self.steps += steps;
    }

    /// Whether no rule that ran since the clock read `earlier` could tell the two apart.
    pub fn is_in_phase_with(&self, earlier: &Self) -> bool {
        let period = common_period(self.period, earlier.period);
        self.phased_runs == earlier.phased_runs
            || self.steps.abs_diff(earlier.steps).is_multiple_of(period)
    }

    /// The clock after `laps` more laps of so many `steps`. If they do not fit, it keeps its phase.
    pub fn after_laps(&self, laps: u64, steps: u64) -> Self {
        match laps.checked_mul(steps).and_then(|skipped| self.steps.checked_add(skipped)) {
            Some(steps) => Self { steps, ..*self },
            None => Self { overflowed: true, ..*self },
        }
    }
}

/// The least common multiple of two periods. As a period, 0 means never, as does an overflow.
pub(crate) fn common_period(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    a.checked_div(divisor).and_then(|part| part.checked_mul(b)).unwrap_or(0)
}

/// How a cycle finder deals with the clocks inside a state `S`, which `==` leaves out.
pub(crate) trait Clocks<S> {
    /// Whether a step may make runs of its own, which count against the budget.
    const HAS_INNER_RUNS: bool = true;

    /// Whether the states are equal, and their clocks are in phase.
    fn are_same(&self, later: &S, earlier: &S) -> bool;

    /// Moves the clocks of `state` on by up to `laps` laps like the one since `earlier`, and gives
    /// the number that it chose.
    fn skip_laps(&mut self, _state: &mut S, _earlier: &S, laps: u64) -> u64 {
        laps
    }

    /// The work of the calls of `Field::step` since this was last asked. They have no context
    /// through which to report it.
    fn take_step_work(&mut self, _state: &mut S) -> u64 {
        0
    }
}

/// For the core's own plain states, which hold no clock and whose steps make no run. Looking for
/// either at every step would push a small state out of the registers.
pub(crate) struct Clockless;

impl<S: PartialEq> Clocks<S> for Clockless {
    const HAS_INNER_RUNS: bool = false;

    #[inline(always)]
    fn are_same(&self, later: &S, earlier: &S) -> bool {
        later == earlier
    }
}
