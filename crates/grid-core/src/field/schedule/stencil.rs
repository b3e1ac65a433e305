//! A rule as a field runs it: stages, and what is known about each.

use std::sync::Arc;

use super::small::SmallField;
use super::sweep::Sweep;
use crate::field::rule::formula::Formula;
use crate::field::rule::probe::{Findings, probe};
use crate::field::rule::reach::{Reach, Reads};
use crate::field::storage::sheet::PlaneSet;

/// The most planes that a field or a stage may have.
pub(in crate::field) const MOST_PLANES: usize = PlaneSet::BITS as usize;
/// A rule with a longer period is treated as if it had none.
const LONGEST_PERIOD: u64 = 1 << 10;

/// One pass over a field, with its types erased so that all else compiles only once.
pub(in crate::field) trait Pass: Send + Sync {
    fn sweep(&self, sweep: &mut Sweep);

    fn sweep_small(&self, field: &mut SmallField, steps: u64);

    fn probe(&self, step: u64, background: PlaneSet) -> Findings;

    /// The slow way, on the planes that `near` gives as bits for each offset.
    #[cfg(test)]
    fn one_cell(&self, step: u64, near: &dyn Fn(crate::geometry::Point) -> u16) -> u16;
}

struct Swept<F, const N: usize>(F);

impl<F: Formula<N>, const N: usize> Pass for Swept<F, N> {
    fn sweep(&self, sweep: &mut Sweep) {
        sweep.run(&self.0);
    }

    fn sweep_small(&self, field: &mut SmallField, steps: u64) {
        field.sweep(&self.0, steps);
    }

    fn probe(&self, step: u64, background: PlaneSet) -> Findings {
        probe(&self.0, step, background)
    }

    #[cfg(test)]
    fn one_cell(&self, step: u64, near: &dyn Fn(crate::geometry::Point) -> u16) -> u16 {
        crate::field::tests::one_cell(&self.0, step, near)
    }
}

#[derive(Clone)]
pub(in crate::field) struct Stage {
    pub pass: Arc<dyn Pass>,
    pub planes_in: usize,
    pub planes_out: usize,
    pub reads: Reads,
    /// Whether an empty background is known to stay empty.
    pub keeps_empty: bool,
    /// About the nanoseconds that one line takes.
    pub line_cost: u64,
}

/// One step of an automaton, in one stage or several. Write one with [`stencil!`](crate::stencil!).
#[derive(Clone)]
pub struct Stencil {
    pub(in crate::field) stages: Vec<Stage>,
    /// After how many steps the rule is the same again, if ever.
    pub(in crate::field) period: Option<u64>,
    /// Of all the stages together.
    pub(in crate::field) reach: Reach,
    /// How far cells can spread in each step, from an empty background on.
    pub(in crate::field) spread: Reach,
    /// Whether some stage sees as far as the edge, whatever its reach says.
    pub(in crate::field) far_sighted: bool,
}

impl Stencil {
    #[doc(hidden)]
    pub fn of<F: Formula<N>, const N: usize>(formula: F) -> Self {
        const { assert!(N <= MOST_PLANES, "a rule has at most 64 planes") };
        Self::of_pass(Arc::new(Swept(formula)), N, F::PERIOD)
    }

    pub(in crate::field) fn of_pass(pass: Arc<dyn Pass>, planes_in: usize, period: u64) -> Self {
        let period = (1..=LONGEST_PERIOD).contains(&period).then_some(period);
        let mut all = pass.probe(0, 0);
        for phase in 1..period.unwrap_or(0) {
            let Findings { background, reads, spread, gates, .. } = pass.probe(phase, 0);
            (all.reads, all.spread) = (all.reads | reads, all.spread.max(spread));
            (all.background, all.gates) = (all.background | background, all.gates.max(gates));
        }
        // What a rule without a period will read at later steps cannot be known.
        let reads = if period.is_some() { all.reads } else { Reads::ALL };
        let keeps_empty = period.is_some() && all.background == 0;
        let line_cost = all.gates / 8 + (planes_in + all.planes) as u64;
        let stage =
            Stage { pass, planes_in, planes_out: all.planes, reads, keeps_empty, line_cost };
        let reach = reads.reach();
        let spread = if keeps_empty { all.spread } else { reach };
        Self { stages: vec![stage], period, reach, spread, far_sighted: false }
    }

    /// This rule and then `next`, together as one step. `next` reads the planes that this rule
    /// gives, which may be more than the field has, and then any that this rule left as they are.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        self.stages.extend(next.stages);
        let (reach, keeps_empty) =
            (self.reach + next.reach, self.stages.iter().all(|stage| stage.keeps_empty));
        let common = |(a, b): (u64, u64)| (a..=LONGEST_PERIOD).find(|n| n % a == 0 && n % b == 0);
        Self {
            stages: self.stages,
            period: self.period.zip(next.period).and_then(common),
            reach,
            spread: if keeps_empty { self.spread + next.spread } else { reach },
            far_sighted: self.far_sighted || next.far_sighted,
        }
    }
}
