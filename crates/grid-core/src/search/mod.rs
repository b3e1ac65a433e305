//! Paths through a grid. The puzzle gives its moves and their costs, and the core picks the search.

mod cells;
mod places;
mod radix_heap;

pub use cells::{Cost, Step, Ways};
pub use places::Places;
