//! What every long computation shares: its context, the meter of its work, and cycle detection.

mod context;
pub mod cycle;
mod meter;
mod settings;
mod shared;

pub use context::Context;
pub use meter::Meter;
pub use shared::Shared;
