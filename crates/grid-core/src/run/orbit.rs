//! The one loop that finds cycles, by Brent's method.
//!
//! An *orbit* is the sequence of states that a step leads through. The loop keeps one earlier
//! state, the *checkpoint*, and compares later ones with it. The checkpoint is renewed at growing
//! intervals, so that in the end it lies on the cycle and is kept for a whole lap.

use std::ops::ControlFlow;

use crate::error::Error;

/// A state that is being stepped. Each kind has its own ways to step, copy and compare.
pub(crate) trait Orbit {
    type Checkpoint;

    /// The steps taken or skipped so far.
    fn done(&self) -> u64;

    /// Takes at least one step, and stops at step `until` at the latest. Breaks when a search
    /// meets its goal.
    fn advance(&mut self, until: u64) -> Result<ControlFlow<()>, Error>;

    /// A copy of the present state.
    fn checkpoint(&self) -> Self::Checkpoint;

    fn is_back_at(&mut self, checkpoint: &Self::Checkpoint) -> bool;

    /// Acts on a return to the checkpoint after `length` steps: a run skips its whole laps and
    /// continues, and a search breaks.
    fn close_cycle(
        &mut self,
        checkpoint: Self::Checkpoint,
        length: u64,
    ) -> Result<ControlFlow<()>, Error>;
}

/// How often [`drive`] compares with the checkpoint and renews it.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The most steps between two comparisons.
    pub interval: u64,
    /// The step of the first checkpoint.
    pub first: u64,
    /// Up to this step a checkpoint is kept for only a quarter of the steps before it, which finds
    /// a short cycle sooner. From then on the step count doubles between checkpoints.
    pub eager_until: u64,
}

impl Pace {
    /// Finds the exact length of a cycle.
    pub const EVERY_STEP: Self = Self { interval: 1, first: 0, eager_until: 0 };

    /// The step of the checkpoint after one at `step`.
    #[inline(always)]
    fn renewal(self, step: u64) -> u64 {
        let life = if step < self.eager_until { (step / 4).max(self.first) } else { step };
        let life = if life > self.interval { life.next_multiple_of(self.interval) } else { life };
        step.saturating_add(life.max(1))
    }
}

/// Steps `orbit` until it has done `steps` steps or breaks. Without a `pace` it looks for no
/// cycle. Gives the length of the cycle at which the orbit broke, if it did so there.
#[inline(always)]
pub(crate) fn drive<O: Orbit>(
    orbit: &mut O,
    steps: u64,
    mut pace: Option<Pace>,
) -> Result<Option<u64>, Error> {
    let (mut checkpoint, mut saved_at, mut renewal) = (None, 0, pace.map_or(0, |pace| pace.first));
    while orbit.done() < steps {
        let (done, mut until) = (orbit.done(), steps);
        if let Some(pace) = pace {
            if done >= renewal {
                // The old one is dropped first, so that there are never two in memory.
                drop(checkpoint.take());
                checkpoint = Some(orbit.checkpoint());
                (saved_at, renewal) = (done, pace.renewal(done));
            }
            let next = checkpoint.as_ref().map_or(renewal, |_| done.saturating_add(pace.interval));
            until = steps.min(next).min(renewal);
        }
        if orbit.advance(until)?.is_break() {
            break;
        }
        if checkpoint.as_ref().is_some_and(|earlier| orbit.is_back_at(earlier))
            && let Some(earlier) = checkpoint.take()
        {
            let length = orbit.done() - saved_at;
            if orbit.close_cycle(earlier, length)?.is_break() {
                return Ok(Some(length));
            }
            pace = None;
        }
    }
    Ok(None)
}
