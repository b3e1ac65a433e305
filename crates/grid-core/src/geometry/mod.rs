//! Points, directions, rectangles, hex coordinates and neighbourhoods.

mod bounds;
mod directions;
mod heading;
mod limit;
mod neighbourhood;
mod point;

pub use bounds::Bounds;
pub use heading::Heading;
pub(crate) use limit::{COORDINATE_LIMIT, check_coordinates, too_far};
pub use neighbourhood::Neighbourhood;
pub use point::{Hex, Point};
