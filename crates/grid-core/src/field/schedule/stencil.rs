//! A rule as a field runs it: its stages, and what is known about them together.

use std::sync::Arc;

use super::stage::{Stage, StageCode, WrittenCode};
use crate::error::Error;
use crate::field::rule::formula::Formula;
use crate::field::rule::near::check_offsets;
use crate::field::storage::growth::Influence;
use crate::field::storage::reach::{MOST_PLANES, Reach, Reads};
use crate::run::clock::common_period;

/// A rule with a longer period is treated as if it had none.
const LONGEST_PERIOD: u64 = 1 << 10;

/// One step of an automaton, in one stage or several. Write one with [`stencil!`](crate::stencil!).
#[derive(Clone)]
pub struct Stencil {
    pub(super) stages: Vec<Stage>,
    /// After how many steps the rule is the same again; 0 for never.
    pub(super) period: u64,
    pub(super) influence: Influence,
    /// Whether some stage acts as far as the edge, whatever its reach says.
    pub(super) far_reaching: bool,
    /// What is wrong with the rule, which each run of it reports.
    pub(super) fault: Option<Error>,
}

impl Stencil {
    #[doc(hidden)]
    pub fn of<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(formula: F) -> Self {
        const { assert!(0 < N && N <= MOST_PLANES, "a rule reads from 1 to 64 planes") };
        Self::of_code(Arc::new(WrittenCode(formula)), Some(N), F::PLANE_NAMES, F::PERIOD)
    }

    pub(super) fn of_code(
        code: Arc<dyn StageCode>,
        planes_in: Option<usize>,
        names: &'static [(&'static str, usize)],
        period: u64,
    ) -> Self {
        let all_probed = (1..=LONGEST_PERIOD).contains(&period);
        let mut all = code.probe(0, 0);
        for phase in 1..if all_probed { period } else { 0 } {
            let one = code.probe(phase, 0);
            (all.reads, all.spread) = (all.reads | one.reads, all.spread.max(one.spread));
            (all.background, all.gates) =
                (all.background | one.background, all.gates.max(one.gates));
            all.rewritten |= one.rewritten;
        }
        // What a rule without a period will read at later steps cannot be known.
        let reads = if all_probed { all.reads } else { Reads::ALL };
        let keeps_empty = all_probed && all.background == 0;
        let (planes_out, rewritten, reach) = (all.planes, all.rewritten, reads.reach());
        let line_cost = all.gates / 8 + (planes_in.unwrap_or(1) + planes_out) as u64;
        let stage =
            Stage { code, planes_in, planes_out, names, rewritten, reads, keeps_empty, line_cost };
        let influence = Influence { reach, spread: if keeps_empty { all.spread } else { reach } };
        let fault = check_offsets().err();
        Self { stages: vec![stage], period, influence, far_reaching: false, fault }
    }

    /// A built-in stage that acts as far as the edge.
    pub(super) fn far_reaching(code: Arc<dyn StageCode>, planes_in: Option<usize>) -> Self {
        // Looking up and down keeps a single row from being folded.
        let reach = Reach { x: 1, y: 1 };
        let influence = Influence { reach, spread: reach };
        Self { far_reaching: true, influence, ..Self::of_code(code, planes_in, &[], 1) }
    }

    /// This rule and then `next`, together as one step. `next` reads the planes that this rule
    /// gives, which may be more than the field has, and then any that this rule left as they are.
    ///
    /// Planes are matched by their place, so a plane that is meant only for `next` can take the place
    /// of one that should stay constant. A run therefore fails if the last stage leaves off a plane
    /// that an earlier one has rewritten, and the plane goes by two names on the way.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        self.stages.extend(next.stages);
        let reach = self.influence.reach + next.influence.reach;
        let spread = match self.stages.iter().all(|stage| stage.keeps_empty) {
            true => self.influence.spread + next.influence.spread,
            false => reach,
        };
        Self {
            stages: self.stages,
            period: common_period(self.period, next.period),
            influence: Influence { reach, spread },
            far_reaching: self.far_reaching || next.far_reaching,
            fault: self.fault.or(next.fault),
        }
    }

    /// The period, if it is short enough for finding cycles and for strips to sleep.
    pub(super) fn short_period(&self) -> Option<u64> {
        (1..=LONGEST_PERIOD).contains(&self.period).then_some(self.period)
    }

    /// The planes in the sheet that `stage` writes, on a field of `planes`.
    pub(super) fn planes_after(&self, stage: usize, planes: usize) -> usize {
        self.stages.get(stage + 1).and_then(|next| next.planes_in).unwrap_or(planes)
    }

    /// No stage gives this plane or a later one.
    pub(super) fn first_constant_plane(&self) -> usize {
        self.stages.iter().map(|stage| stage.planes_out).fold(0, usize::max)
    }
}
