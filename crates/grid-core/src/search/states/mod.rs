//! Searches whose state is a cell and something more, such as a heading or a set of keys, or
//! is anything at all and has no cell.
//!
//! `numbering` gives each pair of a cell and a state its node. `moves` and `successors` hand the
//! puzzle's moves to the engine, and `query` runs that within the budget and the memory limit.

mod best_paths;
mod cell_counts;
mod digraph;
mod distances;
mod found;
mod gridless;
mod index_set;
mod limits;
mod moves;
mod numbering;
mod query;
mod reach;
mod successors;
mod target;
#[cfg(test)]
mod tests;

pub use best_paths::BestPaths;
pub use distances::Distances;
pub use gridless::{SpaceDistances, SpacePaths, SpaceReach, SpaceSearch, StateSpace, states};
pub(super) use limits::{COST_LIMIT, cost_past_limit};
pub use moves::Moves;
pub use numbering::State;
pub use query::{StateSearch, States};
pub use reach::Reachable;
pub use successors::Successors;
