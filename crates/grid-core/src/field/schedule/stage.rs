//! A *stage*: one pass over a field, from one sheet to the next. A step has one or several.

use std::ops::Range;
use std::sync::Arc;

use super::registers::SmallField;
use super::sweep::Sweep;
use crate::field::rule::formula::Formula;
use crate::field::rule::offsets::too_far;
use crate::field::rule::probe::{Findings, probe};
use crate::field::storage::reach::PlaneSet;

/// The code of a stage. Its types are erased here, so that all else is compiled only once.
pub(super) trait StageCode: Send + Sync {
    fn sweep(&self, sweep: &mut Sweep);

    fn probe(&self, steps: Range<u64>, background: PlaneSet) -> Findings;

    /// An offset past the limit that the stage asks for in one of `steps`.
    fn too_far(&self, _steps: Range<u64>) -> Option<(i64, i64)> {
        None
    }

    /// Takes steps in registers, and gives the cells counted. Only a rule from `stencil!` is asked to.
    fn sweep_small(&self, _field: &mut SmallField, _steps: u64) -> u64 {
        unreachable!("a stage that sees as far as the edge does not run in registers");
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

    fn probe(&self, steps: Range<u64>, background: PlaneSet) -> Findings {
        probe(&self.0, steps, background)
    }

    fn too_far(&self, steps: Range<u64>) -> Option<(i64, i64)> {
        too_far(&self.0, steps)
    }

    fn sweep_small(&self, field: &mut SmallField, steps: u64) -> u64 {
        // Counting bits is one instruction only from this level on.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::bits::level().as_avx2() {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || field.sweep(&self.0, steps),
            );
        }
        field.sweep(&self.0, steps)
    }
}

/// A stage's code, with what probing has shown about it.
#[derive(Clone)]
pub(super) struct Stage {
    pub code: Arc<dyn StageCode>,
    /// The planes that the stage reads, unless it reads as many as the field has.
    pub planes_in: Option<usize>,
    /// What its author calls the planes that it reads, with the number of planes of each name.
    pub names: &'static [(&'static str, usize)],
    /// What it does in any of its phases. It leaves the planes after those that it gives as they are.
    pub found: Findings,
    /// Whether every offset, in every phase, is known to be within the limit.
    pub stays_near: bool,
    /// Whether an empty background is known to stay empty.
    pub keeps_empty: bool,
    /// About the nanoseconds that one line takes.
    pub line_cost: u64,
}

impl Stage {
    /// Whether the stage only takes cells out of `plane`, and takes none where the plane is alone.
    pub fn wears_away(&self, plane: usize) -> bool {
        let alone = 1 << plane;
        self.found.grown & alone == 0 && self.code.probe(0..1, alone).background & alone != 0
    }

    /// What the stage calls `plane`, without leading underscores. It is empty for `_`.
    pub fn name_of(&self, plane: usize) -> &'static str {
        let mut each =
            self.names.iter().flat_map(|&(name, planes)| std::iter::repeat_n(name, planes));
        each.nth(plane).unwrap_or("").trim_start_matches('_')
    }
}
