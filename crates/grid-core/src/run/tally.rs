//! Lets runs that happen inside one step of a longer run count against that run's budget.
//!
//! The inner runs have meters of their own, and know nothing of the outer one. So each meter adds
//! its work to a total for the thread when it is dropped, and the outer run looks at that total.

use std::cell::Cell;

/// What some runs took together.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub work: u64,
    pub steps: u64,
    /// The steps of the open-ended searches among the runs.
    pub searched: u64,
}

thread_local! {
    static FINISHED: Cell<Effort> = const { Cell::new(Effort { work: 0, steps: 0, searched: 0 }) };
}

impl Effort {
    /// The total of the runs that have ended on this thread, which wraps around.
    #[inline]
    pub fn finished() -> Self {
        FINISHED.get()
    }

    /// Whether a run has ended since the total was `self`.
    #[inline]
    pub fn is_outdated(self) -> bool {
        Self::finished().work != self.work
    }

    /// Takes out of the total all that was added since it was `self`, and gives that.
    pub fn take_since(self) -> Self {
        FINISHED.replace(self).combined(self, u64::wrapping_sub)
    }

    fn combined(self, other: Self, by: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            work: by(self.work, other.work),
            steps: by(self.steps, other.steps),
            searched: by(self.searched, other.searched),
        }
    }
}

/// The work that one meter has counted, which joins the thread's total when it is dropped.
pub(super) struct Tally {
    pub work: u64,
    pub step_cost: u64,
    pub is_search: bool,
}

impl Drop for Tally {
    fn drop(&mut self) {
        let steps = self.work / self.step_cost;
        let own =
            Effort { work: self.work, steps, searched: if self.is_search { steps } else { 0 } };
        FINISHED.set(FINISHED.get().combined(own, u64::wrapping_add));
    }
}
