//! Searches, with or without a grid. The puzzle gives its moves and their costs, and the core picks
//! the algorithm. [`states()`] needs no grid, and [`Grid`](crate::Grid)'s methods start the others.

mod cells;
mod engine;
mod passages;
mod places;
mod routes;
mod states;
#[cfg(test)]
mod tests;
mod walk;

pub use cells::{Cost, Step, Ways};
pub use passages::{NearestStart, Passages};
pub use places::Places;
pub use routes::Routes;
pub use states::{
    BestPaths, Distances, Moves, Reachable, SpaceDistances, SpacePaths, SpaceReach, SpaceSearch,
    State, StateSearch, StateSpace, States, Successors, states,
};
pub use walk::{Ending, Stride, Walk};
