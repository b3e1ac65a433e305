//! Searches whose state is just a cell.

mod bottleneck;
mod cost;
mod diagonals;
mod graph;
mod step;
#[cfg(test)]
mod tests;
mod ways;

pub use cost::Cost;
pub(super) use graph::Adjacency;
pub use step::Step;
pub use ways::Ways;
