//! In what order the work is done: sweeps, stages, steps and whole runs.

mod advance;
mod fit;
mod registers;
mod repeats;
mod run;
pub(super) mod sight;
mod sleep;
mod slide;
mod small;
mod stage;
pub(super) mod stencil;
mod step;
mod sweep;
