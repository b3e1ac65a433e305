//! What to compute.

pub(super) mod count;
pub(super) mod formula;
pub(super) mod near;
pub(super) mod probe;
pub(super) mod reach;
pub(super) mod table;
