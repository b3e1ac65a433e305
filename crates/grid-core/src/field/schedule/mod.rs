//! In what order the work is done.

pub(super) mod advance;
pub(super) mod repeats;
pub(super) mod run;
pub(super) mod sight;
pub(super) mod sleep;
pub(super) mod small;
pub(super) mod stencil;
pub(super) mod step;
pub(super) mod sweep;
