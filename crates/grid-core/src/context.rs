//! What a computation may use: steps, work, memory and threads; and where it reports progress.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// The work allowed without a budget. A unit is roughly a nanosecond of one core, but it is
/// counted, not timed, so that the same job passes or fails on every machine.
const DEFAULT_WORK: u64 = 1 << 33;
/// Work that no budget allows: about two weeks.
const HOPELESS_WORK: u128 = 1 << 50;
/// The work between two progress reports.
const REPORT_EVERY: u64 = 1 << 23;

/// The settings that a puzzle's part, or an engine, runs under.
///
/// ```
/// use grid_core::Context;
///
/// assert_eq!(Context::new().steps(100), 100);
/// assert_eq!(Context::new().with_steps(Some(7)).steps(100), 7);
/// assert!(Context::new().with_steps(Some(1001)).steps_up_to(100, 1000).is_err());
/// ```
pub struct Context<'a> {
    steps: Option<u64>,
    budget: Option<u64>,
    memory: usize,
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Context<'a> {
    /// The puzzle's own step count, the default budget, 2,048 MiB and one thread.
    pub fn new() -> Self {
        let pool = OnceLock::new();
        Self { steps: None, budget: None, memory: 2048 << 20, threads: 1, pool, progress: None }
    }

    /// Replaces the puzzle's own step count.
    pub fn with_steps(self, steps: Option<u64>) -> Self {
        Self { steps, ..self }
    }

    /// Sets how many steps a search may simulate before it fails with [`Error::Budget`].
    ///
    /// The default is as many as take about ten seconds at the job's size. A run to a requested
    /// step count gets this budget or the default, whichever is larger.
    pub fn with_budget(self, budget: Option<u64>) -> Self {
        Self { budget, ..self }
    }

    /// Sets how much memory an engine may hold before it fails with [`Error::Memory`].
    pub fn with_memory(self, mebibytes: usize) -> Self {
        Self { memory: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// Lets large boards and planes use this many threads, up to 256. Results do not depend on it.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 256), pool: OnceLock::new(), ..self }
    }

    /// Has long work call `report(done, total)`, in steps, about a hundred times a second.
    pub fn with_progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// The number of steps that the user asked for, or `default`.
    pub fn steps(&self, default: u64) -> u64 {
        self.steps.unwrap_or(default)
    }

    /// The number of steps that the user asked for, if any.
    pub fn requested_steps(&self) -> Option<u64> {
        self.steps
    }

    /// Like [`steps`](Self::steps), but refuses more than `limit`.
    pub fn steps_up_to(&self, default: u64, limit: u64) -> Result<u64, Error> {
        match self.steps(default) {
            steps if steps > limit => Err(Error::limit(format!("a run of {steps} steps"), limit)),
            steps => Ok(steps),
        }
    }

    /// Fails if `bytes` are more than the memory limit.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.memory { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// A meter for an open-ended search whose steps take about `nanoseconds` each.
    pub fn meter(&self, nanoseconds: u64) -> Meter<'_> {
        let step_cost = nanoseconds.max(1);
        let allowance = self.budget.map_or(DEFAULT_WORK, |steps| steps.saturating_mul(step_cost));
        Meter {
            progress: self.progress,
            step_cost,
            allowance,
            spent: 0,
            next_check: allowance.min(REPORT_EVERY),
            position: None,
        }
    }

    /// A meter for a run of `steps` steps, which a small budget does not cut short.
    pub(crate) fn run_meter(&self, nanoseconds: u64, steps: u64) -> Meter<'_> {
        let meter = self.meter(nanoseconds);
        Meter { allowance: meter.allowance.max(DEFAULT_WORK), position: Some((0, steps)), ..meter }
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        Error::Memory { mebibytes: self.memory >> 20 }
    }

    /// The worker threads, started at the first call; `None` where there is only this thread.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| (self.threads > 1).then(start).flatten()).as_ref()
    }
}

/// Counts work against the budget and reports progress. Get one from [`Context::meter`].
pub struct Meter<'a> {
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
    step_cost: u64,
    allowance: u64,
    spent: u64,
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

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.spent += work;
        if self.spent > self.next_check { self.check() } else { Ok(()) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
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

    /// Whether the rest of a run, at its pace so far, would take weeks. Engines that cannot leap
    /// ask this, after they have had a few seconds to find that the pattern repeats.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.position.is_some_and(|(done, total)| {
            let (spent, done, left) = (self.spent as u128, done as u128, (total - done) as u128);
            self.spent > DEFAULT_WORK && spent * left / done.max(1) > HOPELESS_WORK
        })
    }

    #[cold]
    fn check(&mut self) -> Result<(), Error> {
        let budget = self.allowance / self.step_cost;
        if self.spent > self.allowance {
            return Err(Error::Budget { steps: budget });
        }
        self.next_check = self.allowance.min(self.spent.saturating_add(REPORT_EVERY));
        if let Some(report) = self.progress {
            let (done, total) = self.position.unwrap_or((self.spent / self.step_cost, budget));
            report(done, total);
        }
        Ok(())
    }
}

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
    fn only_long_work_reports_progress() {
        let reports = Mutex::new(Vec::new());
        let report = |done, total| reports.lock().unwrap().push((done, total));
        let context = Context::new().with_budget(Some(10)).with_progress(&report);
        let mut meter = context.meter(REPORT_EVERY / 2);
        (0..3).for_each(|_| meter.step().unwrap());
        assert_eq!(*reports.lock().unwrap(), [(3, 10)]);
    }
}
