//! The step count of a field, which has to stay right when [`cycle`](super::cycle) skips steps.
//!
//! The functions of `cycle` can only compare and clone a state, which may hold a field anywhere
//! inside it. So they reach each [`Clock`] through those two operations: during an *inspection*,
//! comparing two clocks leaves a note on this thread, and cloning a clock reads it.

use std::cell::RefCell;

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

/// What the comparisons of clocks have noted.
#[derive(Default)]
struct Inspection {
    out_of_phase: bool,
    /// The address of each later clock, with the steps by which it is ahead of the earlier one.
    leads: Vec<(*const Clock, u64)>,
    /// How many times its lead a clock gains when it is cloned.
    laps: u64,
}

thread_local! {
    static INSPECTION: RefCell<Option<Inspection>> = const { RefCell::new(None) };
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

    /// Takes part in an inspection, if there is one. The `==` of a clock's owner must call this.
    pub fn compare_with(&self, earlier: &Self) {
        INSPECTION.with_borrow_mut(|inspection| {
            let Some(inspection) = inspection else { return };
            let apart = self.steps.abs_diff(earlier.steps);
            inspection.out_of_phase |= self.phased_runs != earlier.phased_runs
                && !apart.is_multiple_of(common_period(self.period, earlier.period));
            // The owner's `==` may have the two in either order.
            let later = if self.steps < earlier.steps { earlier } else { self };
            inspection.leads.push((later, apart));
        });
    }
}

impl Clone for Clock {
    fn clone(&self) -> Self {
        let skipped = INSPECTION.with_borrow(|inspection| {
            let Inspection { leads, laps, .. } = inspection.as_ref()?;
            let (_, lead) = leads.iter().find(|(clock, _)| std::ptr::eq(*clock, self))?;
            Some(u128::from(*laps) * u128::from(*lead))
        });
        match u64::try_from(u128::from(self.steps) + skipped.unwrap_or(0)) {
            Ok(steps) => Self { steps, ..*self },
            Err(_) => Self { overflowed: true, ..*self },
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

/// Whether no rule that ran between two equal states could tell their clocks apart.
#[cold]
pub(super) fn in_phase<S: PartialEq>(later: &S, earlier: &S) -> bool {
    let inspecting = Inspecting::start(0);
    later == earlier && !inspecting.found(|noted| noted.out_of_phase)
}

/// A copy of `later` with each clock moved on by `laps` times its lead over the equal state
/// `earlier`. Gives `None` if the state has no clock.
#[cold]
pub(super) fn wind_forward<S: Clone + PartialEq>(later: &S, earlier: &S, laps: u64) -> Option<S> {
    let inspecting = Inspecting::start(laps);
    (later == earlier && inspecting.found(|noted| !noted.leads.is_empty())).then(|| later.clone())
}

/// Ends the inspection when it is dropped, even if a user's `eq` or `clone` panics.
struct Inspecting;

impl Inspecting {
    fn start(laps: u64) -> Self {
        INSPECTION.set(Some(Inspection { laps, ..Inspection::default() }));
        Self
    }

    fn found(&self, test: fn(&Inspection) -> bool) -> bool {
        INSPECTION.with_borrow(|inspection| inspection.as_ref().is_some_and(test))
    }
}

impl Drop for Inspecting {
    fn drop(&mut self) {
        INSPECTION.set(None);
    }
}
