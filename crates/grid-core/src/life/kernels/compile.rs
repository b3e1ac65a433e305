//! Chooses the fastest gates for a rule, and gives the kernel that is built on them.

use std::sync::Arc;

use super::kernel::Kernel;
use super::logic::{AnyRule, Conway, Fixed};
use crate::geometry::Neighbourhood;
use crate::life::counts::Counts;

pub(crate) fn compile_conway(_: Counts) -> Arc<dyn Kernel> {
    Arc::new(Conway)
}

#[inline]
pub(crate) fn compile_any(rule: Counts) -> Arc<dyn Kernel> {
    match rule.neighbourhood() {
        _ if rule == Counts::CONWAY => compile_conway(rule),
        Neighbourhood::Moore => Arc::new(AnyRule::<8>::new(rule)),
        Neighbourhood::Hex => Arc::new(AnyRule::<6>::new(rule)),
        Neighbourhood::VonNeumann => Arc::new(AnyRule::<4>::new(rule)),
    }
}

pub(crate) fn compile_fixed<const CODE: u64>(rule: Counts) -> Arc<dyn Kernel> {
    if const { CODE == Counts::CONWAY.0 } { compile_conway(rule) } else { Arc::new(Fixed::<CODE>) }
}
