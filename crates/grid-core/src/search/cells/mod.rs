//! Searches whose state is just a cell.

mod bfs;
mod bottleneck;
mod cost;
mod diagonals;
mod dijkstra;
mod graph;
mod step;
#[cfg(test)]
mod tests;
mod visitors;
mod ways;

pub use cost::Cost;
pub(super) use dijkstra::with_heap;
pub(super) use graph::{Adjacency, CellGraph};
pub use step::Step;
pub(super) use visitors::Visitor;
pub use ways::Ways;
