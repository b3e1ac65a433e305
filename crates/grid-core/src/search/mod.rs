//! Paths through a grid. The puzzle gives its moves and their costs, and the core picks the search.

mod cells;
mod places;
mod radix_heap;
mod states;
mod walk;

pub use cells::{Cost, Step, Ways};
pub use places::Places;
pub use states::{BestPaths, Distances, Moves, Reachable, State, StateSearch, States};
pub use walk::{Ending, Stride, Walk};
