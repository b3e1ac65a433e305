//! The sets of cells that count as a cell's neighbours.

use super::point::Point;

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The eight cells around.
    Moore,
    /// The four cells that share a side.
    VonNeumann,
    /// Moore without north-east and south-west: a hex lattice, sheared onto squares.
    Hex,
}

impl Neighbourhood {
    /// The steps from a cell to its neighbours, in reading order.
    #[inline]
    pub const fn offsets(self) -> &'static [Point] {
        const NW: Point = Point::UP_LEFT;
        const N: Point = Point::UP;
        const NE: Point = Point::UP_RIGHT;
        const W: Point = Point::LEFT;
        const E: Point = Point::RIGHT;
        const SW: Point = Point::DOWN_LEFT;
        const S: Point = Point::DOWN;
        const SE: Point = Point::DOWN_RIGHT;
        match self {
            Self::Moore => &[NW, N, NE, W, E, SW, S, SE],
            Self::VonNeumann => &[N, W, E, S],
            Self::Hex => &[NW, N, W, E, S, SE],
        }
    }
}
