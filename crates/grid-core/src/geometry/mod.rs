//! Points, directions, rectangles, lines, hex coordinates and neighbourhoods.

mod bounds;
mod directions;
mod heading;
mod limit;
mod line;
mod neighbourhood;
mod point;

pub use bounds::{Bounds, Points};
pub use heading::Heading;
pub(crate) use limit::{COORDINATE_LIMIT, check_coordinates, too_far};
pub use line::Line;
pub use neighbourhood::Neighbourhood;
pub(crate) use point::Coordinates;
pub use point::{Hex, Point};
