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

pub use board::Edges;
pub use cells::Cells;
pub use density::Window;
pub use hashlife::{Square, Tree, TreeBuilder};
pub use plane::Engine;
pub use space::Space;
pub use universe::Universe;

use crate::geometry::{COORDINATE_LIMIT, Point, check_coordinates, too_far};

/// Where blocks and quadtrees have a corner. Macrocell files centre their tree here, so they
/// load and save without a shift.
const CENTRE: Point = Point::new(0, 1);
