//! A *stage*: one pass over a field, from one sheet to the next. A step has one or several.

use std::sync::Arc;

use super::registers::SmallField;
use super::sweep::Sweep;
use crate::field::rule::formula::Formula;
use crate::field::rule::probe::{Findings, probe};
use crate::field::storage::growth::SheetSize;
use crate::field::storage::reach::{PlaneSet, Reads};

/// The code of a stage. Its types are erased here, so that all else is compiled only once.
pub(super) trait StageCode: Send + Sync {
    fn sweep(&self, sweep: &mut Sweep);

    fn probe(&self, step: u64, background: PlaneSet) -> Findings;

    /// Takes steps in registers. Only a rule from `stencil!` is asked to.
    fn sweep_small(&self, _field: &mut SmallField, _steps: u64) {
        unreachable!("a stage that sees as far as the edge does not run in registers");
    }

    /// The bytes of [`Sweep::scratch`] that the stage needs at most.
    fn scratch_bytes(&self, _size: SheetSize) -> usize {
        0
    }
}

/// The code of a rule from `stencil!`.
pub(super) struct WrittenCode<F, const N: usize, const NAMES: usize>(pub F);

impl<F: Formula<N, NAMES>, const N: usize, const NAMES: usize> StageCode
    for WrittenCode<F, N, NAMES>
{
    fn sweep(&self, sweep: &mut Sweep) {
        sweep.run(&self.0);
    }

    fn probe(&self, step: u64, background: PlaneSet) -> Findings {
        probe(&self.0, step, background)
    }

    fn sweep_small(&self, field: &mut SmallField, steps: u64) {
        field.sweep(&self.0, steps);
    }
}

/// A stage's code, with what probing has shown about it.
#[derive(Clone)]
pub(super) struct Stage {
    pub code: Arc<dyn StageCode>,
    /// The planes that the stage reads, unless it reads as many as the field has.
    pub planes_in: Option<usize>,
    /// The planes that it gives. It leaves the later ones as they are.
    pub planes_out: usize,
    /// What its author calls the planes that it reads, with the number of planes of each name.
    pub names: &'static [(&'static str, usize)],
    /// The planes that it may change.
    pub rewritten: PlaneSet,
    pub reads: Reads,
    /// Whether an empty background is known to stay empty.
    pub keeps_empty: bool,
    /// About the nanoseconds that one line takes.
    pub line_cost: u64,
}

impl Stage {
    /// What the stage calls `plane`, without leading underscores. It is empty for `_`.
    pub fn name_of(&self, plane: usize) -> &'static str {
        let mut each =
            self.names.iter().flat_map(|&(name, planes)| std::iter::repeat_n(name, planes));
        each.nth(plane).unwrap_or("").trim_start_matches('_')
    }
}
