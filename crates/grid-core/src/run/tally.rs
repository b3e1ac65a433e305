//! Lets the runs inside one step of a longer run count against that run's budget.
//!
//! The inner runs have meters of their own, and know nothing of the outer one. But they share its
//! context, so each meter adds its work to the context's [`Ledger`] when it is dropped.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What some runs took together: their work, their steps, and the steps of those that were searches.
pub(super) type Effort = [u64; 3];

/// The [`Effort`] of the runs that have ended under one context. Each sum wraps around.
#[derive(Default)]
pub(super) struct Ledger([AtomicU64; 3]);

impl Ledger {
    pub fn total(&self) -> Effort {
        self.0.each_ref().map(|sum| sum.load(Relaxed))
    }

    #[inline(always)]
    pub fn work(&self) -> u64 {
        self.0[0].load(Relaxed)
    }
}

/// The work that one meter has counted.
pub(super) struct Tally {
    pub work: u64,
    /// The part of `work` that inner runs did, and have put in the ledger themselves.
    pub inner: u64,
    pub step_cost: u64,
    pub is_search: bool,
    /// A borrow would make the context outlive the meter's scope, and not just its last use.
    pub ledger: Arc<Ledger>,
}

impl Drop for Tally {
    fn drop(&mut self) {
        let work = self.work - self.inner;
        let steps = work / self.step_cost;
        let own: Effort = [work, steps, if self.is_search { steps } else { 0 }];
        for (sum, amount) in self.ledger.0.iter().zip(own) {
            sum.fetch_add(amount, Relaxed);
        }
    }
}
