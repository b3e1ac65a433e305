//! Cells that hold a small number, and chain reactions among them.
//!
//! A rule whose step is one look at the neighbours is simpler as a [`stencil!`](crate::stencil!).
//! This module is for steps in which a change spreads any distance.

mod chain;
mod digits;
mod planes;
mod rule;
mod run;
mod sight;
mod small;
#[cfg(test)]
mod tests;

pub use planes::CounterGrid;
pub use rule::{CounterRule, Counters, Mask};
pub use run::CounterRun;
