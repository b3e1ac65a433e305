//! A grid's size without its values.

use super::divisor::Divisor;
use super::rectangle::Grid;
use crate::geometry::Point;

/// A grid's size, which converts between a point and its offset in reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    width: Divisor,
    height: u32,
}

impl Extent {
    #[inline]
    pub(crate) fn of<T>(grid: &Grid<T>) -> Self {
        Self::new(grid.width(), grid.height())
    }

    #[inline]
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self { width: Divisor::new(width), height: height as u32 }
    }

    #[inline(always)]
    pub(crate) fn width(self) -> usize {
        self.width.value() as usize
    }

    #[inline(always)]
    pub(crate) fn height(self) -> usize {
        self.height as usize
    }

    #[inline(always)]
    pub(crate) fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    /// The offset of `point`, or `None` outside the grid.
    #[inline(always)]
    pub(crate) fn offset(self, point: Point) -> Option<u32> {
        let (x, y) = (point.x as u64, point.y as u64);
        (x < self.width.value().into() && y < self.height.into())
            .then(|| self.cell(x as u32, y as u32))
    }

    /// The offset of a column and a row that are inside the grid.
    #[inline(always)]
    pub(crate) fn cell(self, x: u32, y: u32) -> u32 {
        y * self.width.value() + x
    }

    #[inline(always)]
    pub(crate) fn point(self, offset: u32) -> Point {
        let (y, x) = self.width.divide(offset);
        Point::new(x.into(), y.into())
    }

    /// The grid of `cells`, which are as many as this size has.
    pub(crate) fn grid<T>(self, cells: Vec<T>) -> Grid<T> {
        Grid { width: self.width(), cells }
    }
}
