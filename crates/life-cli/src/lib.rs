//! The one call of the `life` command that takes long to compile. It is no public API.
//!
//! The kernels for rules that are given at run time are compiled in the crate that calls
//! [`Rule::new`]. From here, the command and its unit tests share one build of them.

use grid_core::{Error, Neighbourhood, Rule};

#[doc(hidden)]
#[inline(never)]
pub fn new_rule(neighbourhood: Neighbourhood, born: &[u8], survive: &[u8]) -> Result<Rule, Error> {
    Rule::new(neighbourhood, born, survive)
}
