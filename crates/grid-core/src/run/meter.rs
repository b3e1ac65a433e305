//! Counts work against a budget, and reports progress.

use super::context::Context;
use super::tally::{Effort, Tally};
use crate::error::Error;

/// The work allowed without a budget. A unit is roughly a nanosecond of one core, but it is
/// counted, not timed, so that the same job passes or fails on every machine.
const DEFAULT_WORK: u64 = 1 << 33;
/// Work that no budget allows: about two weeks.
const HOPELESS_WORK: u128 = 1 << 50;
/// The work between two progress reports.
const REPORT_EVERY: u64 = 1 << 23;

impl Context<'_> {
    /// A meter for an open-ended search whose steps take about `nanoseconds` each.
    ///
    /// In the functions of [`cycle`](crate::cycle), each run that a step makes under this context
    /// and on this thread counts by itself. So the estimate need cover only the rest.
    pub fn meter(&self, nanoseconds: u64) -> Meter<'_> {
        let step_cost = nanoseconds.max(1);
        let allowance = self.budget.map_or(DEFAULT_WORK, |steps| steps.saturating_mul(step_cost));
        let ledger = self.ledgers.of_this_thread();
        Meter {
            context: self,
            step_cost,
            allowance,
            spent: Tally { work: 0, inner: 0, step_cost, is_search: true, ledger },
            nested: 0,
            runs_seen: Effort::default(),
            next_check: allowance.min(REPORT_EVERY),
            position: None,
        }
    }

    /// A meter for a run of `steps` steps, which a small budget does not cut short.
    pub(crate) fn run_meter(&self, nanoseconds: u64, steps: u64) -> Meter<'_> {
        let mut meter = self.meter(nanoseconds);
        meter.spent.is_search = false;
        Meter { allowance: meter.allowance.max(DEFAULT_WORK), position: Some((0, steps)), ..meter }
    }
}

/// Counts work against the budget and reports progress. Get one from [`Context::meter`].
pub struct Meter<'a> {
    pub(crate) context: &'a Context<'a>,
    step_cost: u64,
    allowance: u64,
    spent: Tally,
    /// The work of the runs inside the steps, beyond the steps' stated cost.
    nested: u64,
    /// The total of the context's ledger when it was last looked at.
    runs_seen: Effort,
    next_check: u64,
    /// Steps done and wanted, for a run; a search has only its budget to measure against.
    position: Option<(u64, u64)>,
}

impl Meter<'_> {
    /// Counts one step. Fails with [`Error::Budget`] once the budget is used up.
    #[inline]
    pub fn step(&mut self) -> Result<(), Error> {
        self.spend(self.step_cost)
    }

    /// Counts a step that follows `done` others, where their cost changes as the work goes on.
    /// A budget is then still a number of steps.
    #[inline]
    pub(crate) fn step_costing(&mut self, work: u64, done: u64) -> Result<(), Error> {
        match self.context.budget {
            Some(budget) if done < budget => {
                self.allowance = self.allowance.max(self.spent.work + work + REPORT_EVERY)
            }
            Some(_) if self.position.is_none() => return Err(Error::Budget { steps: done }),
            _ => {}
        }
        self.spend(work).map_err(|_| Error::Budget { steps: done })
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.spent.work = self.spent.work.saturating_add(work);
        if self.spent.work > self.next_check { self.check() } else { Ok(()) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.work
    }

    /// Whether the budget still covers this much work. A budget of `u64::MAX` covers any.
    pub(crate) fn can_afford(&self, work: u64) -> bool {
        self.spent.work.saturating_add(work) <= self.allowance
    }

    /// How many of a run's steps are still to do.
    pub(crate) fn remaining(&self) -> u64 {
        self.position.map_or(0, |(done, total)| total - done)
    }

    /// Notes how many of a run's steps are still to do.
    #[inline]
    pub(crate) fn set_remaining(&mut self, remaining: u64) {
        if let Some((done, total)) = &mut self.position {
            *done = total.saturating_sub(remaining);
        }
    }

    /// Allows `steps` more steps, for work that is known to end.
    pub(crate) fn extend(&mut self, steps: u64) {
        self.allowance = self.allowance.saturating_add(steps.saturating_mul(self.step_cost));
    }

    /// How many steps a search that has taken `done` may take before it asks again.
    pub(crate) fn steps_in_budget(&self, done: u64) -> u64 {
        match (self.context.budget, self.position) {
            (Some(budget), None) => budget.saturating_sub(done).max(1),
            _ => u64::MAX,
        }
    }

    /// Allows twice the work so far again, which covers finding the start or the end of a cycle.
    pub(crate) fn extend_for_cycle(&mut self) {
        self.allowance = self.allowance.saturating_add(self.spent.work.saturating_mul(2));
    }

    /// Leaves the runs that have ended so far out of [`count_ended_runs`](Self::count_ended_runs).
    pub(super) fn ignore_ended_runs(&mut self) {
        self.runs_seen = self.spent.ledger.total();
    }

    /// Counts the runs that have ended under this meter's context since the last call, and
    /// `step_work` beside them. If they use up the budget, the next step fails.
    #[inline(always)]
    pub(super) fn count_ended_runs(&mut self, step_work: u64) {
        if self.spent.ledger.work() != self.runs_seen[0] || step_work > 0 {
            self.count_runs(step_work);
        }
    }

    #[cold]
    fn count_runs(&mut self, step_work: u64) {
        let seen = self.spent.ledger.total();
        let before = std::mem::replace(&mut self.runs_seen, seen);
        let [work, steps, searched] = [0, 1, 2].map(|sum| seen[sum].wrapping_sub(before[sum]));
        let (work, excess) =
            (work.saturating_add(step_work), |work: u64| work.saturating_sub(self.step_cost));
        self.nested = self.nested.saturating_add(excess(work));
        let charged = excess(match self.context.budget {
            None => work,
            // Runs of a given length are not cut short by a small budget, here as anywhere.
            Some(_) if self.nested <= DEFAULT_WORK => searched.saturating_mul(self.step_cost),
            Some(_) => steps.saturating_mul(self.step_cost),
        });
        self.spent.work = self.spent.work.saturating_add(charged);
        self.spent.inner = self.spent.inner.saturating_add(charged.saturating_sub(step_work));
    }

    /// Whether the rest of a run, at its pace so far, would take weeks. Engines that cannot leap
    /// ask this, after they have had a few seconds to find that the pattern repeats.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.position.is_some_and(|(done, total)| {
            let (spent, done, left) =
                (self.spent.work as u128, done as u128, (total - done) as u128);
            self.spent.work > DEFAULT_WORK && spent * left / done.max(1) > HOPELESS_WORK
        })
    }

    #[cold]
    fn check(&mut self) -> Result<(), Error> {
        let budget = self.allowance / self.step_cost;
        if self.spent.work > self.allowance {
            let steps = match self.context.budget {
                None if self.nested > 0 => (self.spent.work - self.nested) / self.step_cost,
                _ => budget,
            };
            return Err(Error::Budget { steps });
        }
        self.next_check = self.allowance.min(self.spent.work.saturating_add(REPORT_EVERY));
        if let Some(report) = self.context.progress {
            let (done, total) = self.position.unwrap_or((self.spent.work / self.step_cost, budget));
            report(done, total);
        }
        Ok(())
    }
}

crate::debug::summarise!([] Meter<'_>: spent);

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_budget_allows_exactly_its_steps() {
        let context = Context::new().with_budget(Some(3));
        let mut meter = context.meter(40);
        assert!((0..3).all(|_| meter.step().is_ok()));
        assert_eq!(meter.step(), Err(Error::Budget { steps: 3 }));
    }

    #[test]
    fn a_budget_allows_its_steps_however_costly_they_become() {
        let context = Context::new().with_budget(Some(3));
        for mut meter in [context.meter(1), context.run_meter(1, 9)] {
            assert!((0..3).all(|done| meter.step_costing(DEFAULT_WORK, done).is_ok()));
            assert_eq!(meter.step_costing(DEFAULT_WORK, 3), Err(Error::Budget { steps: 3 }));
        }
    }

    #[test]
    fn another_threads_runs_are_not_charged() {
        let context = Context::new().with_budget(Some(1000));
        let count_to = |goal: u32, meanwhile: &dyn Fn()| {
            crate::cycle::search(&mut 0, &mut context.meter(1), |count| {
                meanwhile();
                *count += 1;
                *count == goal
            })
        };
        let elsewhere = || {
            std::thread::scope(|scope| drop(scope.spawn(|| count_to(600, &|| ()).unwrap())));
        };
        assert!(count_to(5, &elsewhere).is_ok());
        assert!(count_to(5, &|| drop(count_to(600, &|| ()))).is_err());
    }

    #[test]
    fn only_long_work_reports_progress() {
        let reports = Mutex::new(Vec::new());
        let report = |done, total| reports.lock().unwrap().push((done, total));
        let context = Context::new().with_budget(Some(10)).with_progress(&report);
        let mut meter = context.meter(REPORT_EVERY / 2);
        (0..3).for_each(|_| meter.step().unwrap());
        assert_eq!(*reports.lock().unwrap(), [(3, 10)]);
    }
}
