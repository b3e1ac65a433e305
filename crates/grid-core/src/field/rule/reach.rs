//! How far a rule looks, and at which planes.

use std::ops::{Add, BitOr};

/// The farthest that a rule can see, along either axis.
pub(in crate::field) const MOST_REACH: usize = 2;

/// A distance along each axis.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::field) struct Reach {
    pub x: usize,
    pub y: usize,
}

impl Reach {
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y) }
    }
}

impl Add for Reach {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

/// The rows and columns around a cell that a rule reads: a byte for each plane, with a bit for
/// each offset. Planes that are eight apart share a byte, which only makes for spare work.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::field) struct Reads(u64);

impl Reads {
    pub const ALL: Self = Self(!0);

    pub fn of_column(plane: usize, dx: i64) -> Self {
        let bit = if dx < 0 { dx + 2 } else { dx + 1 };
        Self(u64::from(dx != 0) << bit << (8 * (plane % 8)))
    }

    pub fn of_row(plane: usize, dy: i64) -> Self {
        Self(Self::of_column(plane, dy).0 << 4)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How far `plane` is read to the west and east, and then to the north and south.
    pub fn distances(self, plane: usize) -> [usize; 4] {
        let farthest = |of: fn(usize, i64) -> Self, way: i64| {
            (1..=MOST_REACH).rfind(|&far| self.has(of(plane, way * far as i64))).unwrap_or(0)
        };
        let [columns, rows] = [Self::of_column, Self::of_row];
        [farthest(columns, -1), farthest(columns, 1), farthest(rows, -1), farthest(rows, 1)]
    }

    pub fn reach(self) -> Reach {
        let any_plane = self.0.to_le_bytes().into_iter().fold(0, BitOr::bitor);
        let [west, east, north, south] = Self(any_plane.into()).distances(0);
        Reach { x: west.max(east), y: north.max(south) }
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
