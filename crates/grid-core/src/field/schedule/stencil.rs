//! A rule as a field runs it: its stages, and what is known about them together.

use std::sync::Arc;

use super::stage::{Stage, StageCode, WrittenCode};
use crate::field::rule::formula::Formula;
use crate::field::rule::probe::Findings;
use crate::field::storage::growth::Influence;
use crate::field::storage::reach::{MOST_PLANES, Reach, Reads};
use crate::run::clock::common_period;

/// A rule with a longer period is not probed in each phase, and so is taken to read all around.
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
        let is_probed = (1..=LONGEST_PERIOD).contains(&period);
        let found = match is_probed {
            true => code.probe(0..period, 0),
            // What such a rule will do at later steps cannot be known.
            false => Findings { reads: Reads::ALL, grown: !0, used: !0, ..code.probe(0..1, 0) },
        };
        let (keeps_empty, reach) = (is_probed && found.background == 0, found.reads.reach());
        let line_cost = found.gates / 8 + (planes_in.unwrap_or(1) + found.planes) as u64;
        let stays_near = is_probed && code.too_far(0..period).is_none();
        let stage = Stage { code, planes_in, names, found, stays_near, keeps_empty, line_cost };
        let influence = Influence { reach, spread: if keeps_empty { found.spread } else { reach } };
        Self { stages: vec![stage], period, influence, far_reaching: false }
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
    /// Planes are matched by their place, so a value that is meant only for `next` can take the place
    /// of a plane that should stay constant. Names matter in just one case, in which that cannot be
    /// told from a change of the plane: a stage rewrites a plane, a later one computes from it, and
    /// the last leaves it off. The run then fails if the plane goes by another name than at first,
    /// unless the stage only wears it away: it adds no cell, and keeps all where the plane is alone.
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
        }
    }

    /// The period, if it is so short that every phase has been probed.
    pub(super) fn short_period(&self) -> Option<u64> {
        (1..=LONGEST_PERIOD).contains(&self.period).then_some(self.period)
    }

    /// The planes in the sheet that `stage` writes, on a field of `planes`.
    pub(super) fn planes_after(&self, stage: usize, planes: usize) -> usize {
        self.stages.get(stage + 1).and_then(|next| next.planes_in).unwrap_or(planes)
    }

    /// No stage gives this plane or a later one.
    pub(super) fn first_constant_plane(&self) -> usize {
        self.stages.iter().map(|stage| stage.found.planes).fold(0, usize::max)
    }
}

crate::debug::summarise!([] Stencil);
