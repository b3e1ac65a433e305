//! Lets the functions of [`cycle`](super::cycle) skip steps of a state that holds fields.
//!
//! This is the core's only global state. It is here for the programs that pass fields to `cycle`;
//! `Field::repeat` does the same job without it.
//!
//! Those functions can only compare and clone a state, and a field's [`Clock`] may lie anywhere
//! inside. So while they inspect a state, a clock that is compared or cloned notes itself on the
//! thread. And once they have skipped some laps, a clone of such a clock has those laps added.
//! Outside a call of `cycle`, comparing and cloning a field do nothing more than they seem to.
//!
//! That finds each field that the state's `clone` copies or its `==` compares, on this thread.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::{self, needs_drop};

use itertools::Itertools;

use super::clock::{Clock, Clocks};

/// A clock's address and step count. The count tells it from another that takes its place.
type ClockId = (*const Clock, u64);

/// For some clocks, the laps that a clone gains, and the steps in each.
type Gains = BTreeMap<ClockId, (u64, u64)>;

thread_local! {
    /// During an inspection, the clocks that were met, each with a copy.
    static MET: RefCell<Option<Vec<(ClockId, Clock)>>> = const { RefCell::new(None) };
    static GAINS: RefCell<Gains> = const { RefCell::new(Gains::new()) };
    /// The work of the calls of `Field::step` that no cycle finder has counted yet.
    static STEP_WORK: Cell<u64> = const { Cell::new(0) };
}

/// Has the work of a `Field::step` count against the budget of any `cycle` call around it.
pub(crate) fn note_step(work: u64) {
    STEP_WORK.set(STEP_WORK.get().saturating_add(work));
}

impl Clock {
    /// Takes part in an inspection, if there is one. A field's `==` calls this on both sides.
    pub fn note(&self) {
        MET.with_borrow_mut(|met| {
            if let Some(met) = met {
                met.push(((self, self.now()), self.after_laps(0, 0)));
            }
        });
    }
}

impl Clone for Clock {
    fn clone(&self) -> Self {
        self.note();
        let gain = GAINS.with_borrow(|gains| gains.get(&(self, self.now())).copied());
        let (laps, steps) = gain.unwrap_or_default();
        self.after_laps(laps, steps)
    }
}

/// The clocks that `look` compares or clones.
fn met_by<T>(look: impl FnOnce() -> T) -> Vec<(ClockId, Clock)> {
    MET.set(Some(Vec::new()));
    look();
    MET.take().unwrap_or_default()
}

/// Each clock of `later` with the one in the same place of the equal state `earlier`.
#[cold]
fn pairs<S: Clone + PartialEq>(later: &S, earlier: &S) -> Vec<[(ClockId, Clock); 2]> {
    let compared = met_by(|| later == earlier);
    let known = BTreeSet::from_iter(compared.iter().map(|(id, _)| *id));
    let cloned =
        |state: &S| met_by(|| state.clone()).into_iter().filter(|(id, _)| !known.contains(id));
    let others = cloned(later).zip(cloned(earlier));
    compared.into_iter().tuples().chain(others).map(Into::into).collect()
}

/// The [`Clocks`] of any state, for one call of `cycle`.
pub(super) struct Inspector<S> {
    /// After a skip: the state from before it, and the gains of any call around this one.
    skipped: Option<(S, Gains)>,
}

impl<S> Inspector<S> {
    pub const NEW: Self = Self { skipped: None };
}

// A state that owns nothing holds no field, and can stay in registers.
impl<S: Clone + PartialEq> Clocks<S> for Inspector<S> {
    #[inline(always)]
    fn are_same(&self, later: &S, earlier: &S) -> bool {
        let in_phase = |[(_, a), (_, b)]: &[(ClockId, Clock); 2]| a.is_in_phase_with(b);
        later == earlier && (!needs_drop::<S>() || pairs(later, earlier).iter().all(in_phase))
    }

    #[inline(always)]
    fn skip_laps(&mut self, state: &mut S, earlier: &S, laps: u64) -> u64 {
        let pairs = if needs_drop::<S>() { pairs(state, earlier) } else { Vec::new() };
        if pairs.is_empty() || laps == 0 {
            return laps;
        }
        // Cloning an `Rc` leaves its field alone. So the old state is kept, and one lap is left to
        // run, in which a step must clone the shared field before it can change it.
        let gains = pairs.into_iter().map(|[(a, _), (b, _)]| {
            // A state's `==` may have the two in either order.
            (if a.1 < b.1 { b } else { a }, (laps - 1, a.1.abs_diff(b.1)))
        });
        let outer = GAINS.replace(gains.collect());
        self.skipped = Some((mem::replace(state, state.clone()), outer));
        laps - 1
    }

    #[inline(always)]
    fn take_step_work(&mut self, _: &mut S) -> u64 {
        if needs_drop::<S>() { STEP_WORK.take() } else { 0 }
    }
}

impl<S> Drop for Inspector<S> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((_, outer)) = self.skipped.take() {
            GAINS.set(outer);
        }
    }
}
