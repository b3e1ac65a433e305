//! Checks that a rule reads no cell beyond its reach, by running it on a single empty cell.
//!
//! The result is not used, so the compiler drops all but the offsets that are known only at run
//! time. So a rule without a short period can be checked before every step.

use std::cell::Cell;
use std::ops::Range;

use super::formula::{Formula, Views};
use super::output::{NextPlanes, Output};
use super::seen::Seen;
use crate::bits::View;

/// An offset past the limit that the rule asks for in one of `steps`.
pub(in crate::field) fn too_far<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
    formula: &F,
    steps: Range<u64>,
) -> Option<(i64, i64)> {
    let found = Cell::new(None);
    for step in steps {
        let views = Views::<Seen<bool, _>, NAMES>([OffsetLog(&found); NAMES]);
        F::apply(formula, views, step, OffsetLog(&found));
    }
    found.get()
}

#[derive(Clone, Copy)]
struct OffsetLog<'a>(&'a Cell<Option<(i64, i64)>>);

impl View<Seen<bool, Self>> for OffsetLog<'_> {
    #[inline(always)]
    fn at(self, _: i64, _: i64) -> Seen<bool, Self> {
        Seen::new(false)
    }

    #[inline(always)]
    fn note_too_far(self, dx: i64, dy: i64) {
        self.0.set(Some((dx, dy)));
    }

    #[inline(always)]
    fn later(self, _: usize) -> Self {
        self
    }
}

impl<W> Output<W> for OffsetLog<'_> {
    fn put<P: NextPlanes<W>>(self, _: P) {}
}
