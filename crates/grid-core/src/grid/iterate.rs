//! Goes through a grid's rows and cells.

use std::iter::Zip;
use std::slice::{ChunksExact, ChunksExactMut, Iter, IterMut};

use super::rectangle::Grid;
use crate::geometry::{Point, Points};

impl<T> Grid<T> {
    /// The rows, from the top.
    pub fn rows(&self) -> ChunksExact<'_, T> {
        self.cells.chunks_exact(self.width)
    }

    /// The rows, from the top, to change.
    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, T> {
        self.cells.chunks_exact_mut(self.width)
    }

    /// Row `y`, which may have any integer type. Panics if it is outside.
    ///
    /// ```
    /// let mut screen = grid_core::text::chars("#..\n##.")?;
    /// screen.row_mut(0).rotate_right(1);
    /// assert_eq!(screen.row(0), ['.', '#', '.']);
    /// # anyhow::Ok(())
    /// ```
    #[track_caller]
    pub fn row(&self, y: impl TryInto<i64>) -> &[T] {
        &self.cells[self.start_of_row(y)..][..self.width]
    }

    /// Like [`row`](Self::row), to change.
    #[track_caller]
    pub fn row_mut(&mut self, y: impl TryInto<i64>) -> &mut [T] {
        let start = self.start_of_row(y);
        &mut self.cells[start..][..self.width]
    }

    #[track_caller]
    fn start_of_row(&self, y: impl TryInto<i64>) -> usize {
        self.offset_inside(Point::new(0, y.try_into().unwrap_or(i64::MAX)))
    }

    /// Every point with its value, in reading order, as in `for (at, value) in &grid`.
    pub fn iter(&self) -> Zip<Points, Iter<'_, T>> {
        self.into_iter()
    }

    /// Every point with its value to change, in reading order.
    pub fn iter_mut(&mut self) -> Zip<Points, IterMut<'_, T>> {
        self.into_iter()
    }

    /// Every point, in reading order. The grid may be changed meanwhile.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let mut table = Grid::filled(3, 2, 0)?;
    /// for point in table.points() {
    ///     table[point] = point.x + point.y;
    /// }
    /// assert_eq!(table.to_string(), "012\n123\n");
    /// # anyhow::Ok(())
    /// ```
    pub fn points(&self) -> Points {
        self.bounds().points()
    }

    /// Every value, in reading order.
    ///
    /// ```
    /// assert_eq!(grid_core::text::digits("12\n34")?.values().sum::<u8>(), 10);
    /// # anyhow::Ok(())
    /// ```
    pub fn values(&self) -> Iter<'_, T> {
        self.cells.iter()
    }

    /// Every value to change, in reading order.
    pub fn values_mut(&mut self) -> IterMut<'_, T> {
        self.cells.iter_mut()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Point, &'a T);
    type IntoIter = Zip<Points, Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points().zip(&self.cells)
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Point, &'a mut T);
    type IntoIter = Zip<Points, IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points().zip(&mut self.cells)
    }
}
