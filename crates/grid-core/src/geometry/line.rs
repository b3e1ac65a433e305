//! Straight and diagonal runs of cells.

use super::point::Point;
use crate::error::Error;

/// The cells from one point to another along a row, a column or a diagonal, both ends included.
///
/// ```
/// use grid_core::{Line, Point};
///
/// let line = Line::between((2, 0), (0, 2))?;
/// assert!(line.is_diagonal() && line.points().nth(1) == Some(Point::new(1, 1)));
/// assert!(Line::between((0, 0), (2, 5)).is_err());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "segment")]
pub struct Line {
    pub(crate) from: Point,
    pub(crate) step: Point,
    /// One fewer than the cells.
    pub(crate) steps: u64,
}

impl Line {
    /// Fails at any other angle.
    #[inline]
    pub fn between(from: impl Into<Point>, to: impl Into<Point>) -> Result<Self, Error> {
        let (from, to) = (from.into(), to.into());
        let (across, down) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
        if across != down && across != 0 && down != 0 {
            let fault = format!("the line from {from} to {to} is neither straight nor diagonal");
            return Err(Error::Invalid(fault));
        }
        let step = Point::new(to.x.cmp(&from.x) as i64, to.y.cmp(&from.y) as i64);
        Ok(Self { from, step, steps: across.max(down) })
    }

    /// Whether the line runs along neither a row nor a column.
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.step.x != 0 && self.step.y != 0
    }

    /// The cells, from the first end to the second.
    #[inline]
    pub fn points(self) -> impl DoubleEndedIterator<Item = Point> + Clone {
        (0..self.steps.saturating_add(1)).map(move |steps| self.after(steps))
    }

    /// The cell this many steps on. The product may wrap round, but then the sum wraps back.
    #[inline]
    pub(crate) fn after(self, steps: u64) -> Point {
        let along = |from: i64, step: i64| from.wrapping_add(step.wrapping_mul(steps as i64));
        Point::new(along(self.from.x, self.step.x), along(self.from.y, self.step.y))
    }
}
