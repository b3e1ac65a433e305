//! What to compute: what a rule sees, what it gives, and what can be learnt about it.

pub(super) mod count;
pub(super) mod formula;
pub(super) mod near;
pub(super) mod offsets;
pub(super) mod output;
pub(super) mod probe;
pub(super) mod seen;
pub(super) mod table;
pub(super) mod window;
