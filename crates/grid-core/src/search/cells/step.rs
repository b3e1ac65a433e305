//! A step between two cells, as a puzzle's rule sees it.

use crate::geometry::Point;

/// A step from one cell to another, for a puzzle to allow or to price; see [`Grid::ways`](crate::Grid::ways).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<T> {
    /// The value of the cell that it leaves.
    pub from: T,
    /// The value of the cell that it enters.
    pub to: T,
    /// The cell that it leaves.
    pub from_point: Point,
    /// The cell that it enters.
    pub to_point: Point,
}

impl<T> Step<T> {
    /// Which way it goes.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// // An arrow can be left only the way that it points.
    /// let slopes = text::chars(".>.")?;
    /// let ways = slopes.ways(|step| {
    ///     Point::direction(step.from).is_none_or(|arrow| arrow == step.direction())
    /// });
    /// assert_eq!(ways.distance(Point::ORIGIN, Point::new(2, 0)), Some(2));
    /// assert_eq!(ways.distance(Point::new(2, 0), Point::ORIGIN), None);
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn direction(&self) -> Point {
        self.to_point - self.from_point
    }
}
