//! What every long computation shares: its context, the meter of its work, and cycle detection.

pub(crate) mod clock;
mod context;
pub mod cycle;
pub(crate) mod inspection;
mod meter;
pub(crate) mod orbit;
mod settings;
mod shared;
mod tally;

pub use context::Context;
pub use meter::Meter;
pub use shared::Shared;
