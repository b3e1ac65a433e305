//! Lets the runs inside one step of a longer run count against that run's budget.
//!
//! The inner runs have meters of their own, and know nothing of the outer one. But they share its
//! context, so each meter adds its work to the context's [`Ledger`] when it is dropped.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};

/// What some runs took together: their work, their steps, and the steps of those that were searches.
pub(super) type Effort = [u64; 3];

/// The [`Effort`] of the runs that have ended under one context, on one thread. Each sum wraps around.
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

/// A context's ledger for each thread, so that runs which overlap by chance do not charge each other.
#[derive(Default)]
pub(super) struct Ledgers(Mutex<Vec<(ThreadId, Arc<Ledger>)>>);

impl Ledgers {
    pub fn of_this_thread(&self) -> Arc<Ledger> {
        let (mut all, id) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), thread::current().id());
        if let Some((_, ledger)) = all.iter().find(|(owner, _)| *owner == id) {
            return ledger.clone();
        }
        all.retain(|(_, ledger)| Arc::strong_count(ledger) > 1);
        all.push_mut((id, Arc::default())).1.clone()
    }
}

/// The work that one meter has counted.
pub(super) struct Tally {
    pub work: u64,
    /// The part of `work` that inner runs did, and have put in the ledger themselves.
    pub inner: u64,
    pub step_cost: u64,
    pub is_search: bool,
    /// This is no borrow, because `Drop` would keep one until the end of the caller's scope, where a
    /// meter's other borrows end at its last use.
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
