//! The engines for birth and survival rules. Each stores a pattern in its own way and advances it.
//!
//! | Engine | Runs | Behind |
//! |---|---|---|
//! | `board` | a rectangle with dead edges, or a torus | [`Universe`] |
//! | `tiles` | the unbounded plane, a generation at a time | [`Universe`], through `plane` |
//! | `hashlife` | the unbounded plane, in ever longer leaps | [`Universe`], through `plane` |
//! | `space` | unbounded space of up to six dimensions | [`Space`] |
//!
//! [`Cells`] is the form in which patterns go in and out.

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
