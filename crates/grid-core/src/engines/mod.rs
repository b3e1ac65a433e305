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

use crate::{Bounds, Error, Point};

/// The farthest that a live cell may be from the origin, along either axis.
const COORDINATE_LIMIT: i64 = 9_000_000_000_000_000_000;

/// Where blocks and quadtrees have a corner. Macrocell files centre their tree here, so they
/// load and save without a shift.
const CENTRE: Point = Point::new(0, 1);

fn too_far() -> Error {
    Error::limit("a cell's distance from the origin", COORDINATE_LIMIT)
}

fn check_coordinates(Bounds { min, max }: Bounds) -> Result<(), Error> {
    let near = |value: i64| value.unsigned_abs() <= COORDINATE_LIMIT.unsigned_abs();
    if [min.x, min.y, max.x, max.y].into_iter().all(near) { Ok(()) } else { Err(too_far()) }
}
