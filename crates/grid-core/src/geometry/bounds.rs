//! Rectangles of cells.

use super::point::Point;

/// A rectangle of cells that includes both corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The top left cell.
    pub min: Point,
    /// The bottom right cell.
    pub max: Point,
}

impl Bounds {
    /// The rectangle from `corner` with this size; `None` if it is empty or leaves `i64`.
    pub fn sized(corner: Point, width: u64, height: u64) -> Option<Self> {
        let x = corner.x.checked_add_unsigned(width.checked_sub(1)?)?;
        let y = corner.y.checked_add_unsigned(height.checked_sub(1)?)?;
        Some(Self { min: corner, max: Point::new(x, y) })
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x).saturating_add(1)
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y).saturating_add(1)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether all of `other` lies inside.
    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }
}
