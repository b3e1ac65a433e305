//! What a computation may use: steps, settings, work, memory and threads.

use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::tally::Ledgers;
use crate::error::Error;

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
    pub(super) settings: Vec<Setting>,
    pub(super) on_default: Option<DefaultReport<'a>>,
    pub(super) budget: Option<u64>,
    pub(super) ledgers: Ledgers,
    memory: usize,
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
    pub(super) progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

/// Hears the key of a setting that the user did not give, and its default if that can be shown.
pub(super) type DefaultReport<'a> = &'a (dyn Fn(&str, Option<&dyn Display>) + Sync);

/// A named value that the user gave, and whether the puzzle has asked for it.
pub(super) struct Setting {
    pub(super) key: String,
    pub(super) value: String,
    pub(super) was_read: AtomicBool,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Context<'a> {
    /// The puzzle's own step count, the default budget, 2,048 MiB and one thread.
    pub fn new() -> Self {
        Self {
            steps: None,
            settings: Vec::new(),
            on_default: None,
            budget: None,
            ledgers: Ledgers::default(),
            memory: 2048 << 20,
            threads: 1,
            pool: OnceLock::new(),
            progress: None,
        }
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
        self.requested_steps().unwrap_or_else(|| self.take_default("steps", default))
    }

    /// The number of steps that the user asked for, if any.
    pub fn requested_steps(&self) -> Option<u64> {
        // A runner also gives the steps as a setting, to learn whether any part asks for them.
        self.read_setting("steps");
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

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        Error::Memory { mebibytes: self.memory >> 20 }
    }

    /// The worker threads, started at the first call; `None` where there is only this thread.
    #[inline]
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| (self.threads > 1).then(start).flatten()).as_ref()
    }
}

crate::debug::summarise!([] Context<'_>: memory);
