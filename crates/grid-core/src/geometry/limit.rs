//! How far from the origin an endless plane reaches.

use super::Bounds;
use crate::error::Error;

/// The farthest that a live cell may be from the origin, along either axis.
pub(crate) const COORDINATE_LIMIT: i64 = 9_000_000_000_000_000_000;

pub(crate) fn too_far() -> Error {
    Error::limit("a cell's distance from the origin", COORDINATE_LIMIT)
}

pub(crate) fn check_coordinates(Bounds { min, max }: Bounds) -> Result<(), Error> {
    let near = |value: i64| value.unsigned_abs() <= COORDINATE_LIMIT.unsigned_abs();
    if [min.x, min.y, max.x, max.y].into_iter().all(near) { Ok(()) } else { Err(too_far()) }
}
