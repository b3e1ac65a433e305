//! Engines for two-state rules.

mod board;
mod cells;
mod density;
mod hashlife;
mod plane;
mod space;
#[cfg(test)]
mod tests;
mod tiles;
mod universe;
mod window;

pub use board::Edges;
pub use cells::Cells;
pub use hashlife::{Square, Tree, TreeBuilder};
pub use plane::Engine;
pub use space::Space;
pub use universe::Universe;
pub use window::Window;
