//! Searches whose state is a cell and something more, such as a heading or a set of keys, or
//! is anything at all and has no cell.
//!
//! A *node* is a number that stands for a cell with one state. `numbering` hands out the nodes,
//! and `expansion` asks the puzzle for the moves from a `batch` of them. For `dijkstra`, the moves
//! update the `labels`, which hold the best known path to every node. For `reach`, they are followed
//! depth first into a `preorder`. The rest sees plain numbers, so it is compiled once, in the core.

mod batch;
mod best_paths;
mod cell_counts;
mod digraph;
mod dijkstra;
mod distances;
mod expansion;
mod graph;
mod gridless;
mod index_set;
mod labels;
mod moves;
mod numbering;
mod preorder;
mod query;
mod queue;
mod reach;
mod successors;
mod target;
#[cfg(test)]
mod tests;

pub use best_paths::BestPaths;
pub use distances::Distances;
pub(super) use graph::cost_past_limit;
pub use gridless::{SpaceDistances, SpacePaths, SpaceReach, SpaceSearch, StateSpace, states};
pub(super) use labels::COST_LIMIT;
pub use moves::Moves;
pub use numbering::State;
pub use query::{StateSearch, States};
pub use reach::Reachable;
pub use successors::Successors;
