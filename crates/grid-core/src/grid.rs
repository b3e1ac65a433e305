//! A plain rectangle of values.

use std::ops::{Index, IndexMut};

use crate::{Error, Neighbourhood, Point};

const CELL_LIMIT: usize = 1 << 28;
/// Bit planes round each side up to 64, which would swell a long, thin grid out of proportion.
const SIDE_LIMIT: usize = 1 << 22;

/// A rectangle of any values, with its top left cell at (0, 0). It has at most 2^28 cells, and
/// 2^22 on a side.
///
/// ```
/// use grid_core::{Grid, Neighbourhood, Point};
///
/// let heights = Grid::from_vec(3, vec![5, 1, 5, 7, 4, 9])?;
/// let is_low = |&(point, height): &(Point, &i32)| {
///     heights.neighbours(point, Neighbourhood::VonNeumann).all(|(_, near)| near > height)
/// };
/// assert_eq!(heights.iter().find(is_low), Some((Point::new(1, 0), &1)));
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. Fails if it is empty or too large.
    pub fn filled(width: usize, height: usize, value: T) -> Result<Self, Error>
    where
        T: Clone,
    {
        Self::from_fn(width, height, |_| value.clone())
    }

    /// A grid with `cell(point)` at each point. Fails if it is empty or too large.
    pub fn from_fn(
        width: usize,
        height: usize,
        cell: impl FnMut(Point) -> T,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let mut cells = Vec::with_capacity(width * height);
        cells.extend(points(width, height).map(cell));
        Ok(Self { width, cells })
    }

    /// A grid of `cells` in reading order. Fails unless they fill whole rows.
    pub fn from_vec(width: usize, cells: Vec<T>) -> Result<Self, Error> {
        if !cells.len().is_multiple_of(width) {
            let count = cells.len();
            return Err(Error::Invalid(format!("{count} cells do not fill rows of {width}")));
        }
        check_size(width, cells.len() / width.max(1))?;
        Ok(Self { width, cells })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The value at `point`, or `None` outside the grid.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.offset(point)?)
    }

    /// The value at `point`, or `None` outside the grid.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        let offset = self.offset(point)?;
        self.cells.get_mut(offset)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks_exact(self.width)
    }

    /// Every point with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        points(self.width, self.height()).zip(&self.cells)
    }

    /// The neighbours of `point` that lie inside the grid, with their values.
    pub fn neighbours(
        &self,
        point: Point,
        neighbourhood: Neighbourhood,
    ) -> impl Iterator<Item = (Point, &T)> {
        let around = neighbourhood.offsets().iter().map(move |&offset| point + offset);
        around.filter_map(|near| Some((near, self.get(near)?)))
    }

    /// A grid of the same size with `change` applied to each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, cells: self.cells.iter().map(change).collect() }
    }

    fn offset(&self, point: Point) -> Option<usize> {
        let x = usize::try_from(point.x).ok().filter(|&x| x < self.width)?;
        usize::try_from(point.y).ok()?.checked_mul(self.width)?.checked_add(x)
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, point: Point) -> &T {
        let Some(value) = self.get(point) else { panic!("{point:?} is outside the grid") };
        value
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let Some(value) = self.get_mut(point) else { panic!("{point:?} is outside the grid") };
        value
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| Point::new(x, y)))
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    match width.saturating_mul(height) {
        0 => Err(Error::Invalid("the grid is empty".into())),
        1..=CELL_LIMIT if width.max(height) <= SIDE_LIMIT => Ok(()),
        _ => {
            Err(Error::limit(format!("a {width}×{height} grid"), "2^28 cells, and 2^22 on a side"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constructors_refuse_impossible_shapes() {
        assert!(matches!(Grid::filled(0, 3, 0), Err(Error::Invalid(_))));
        assert!(matches!(Grid::filled(usize::MAX, 2, 0), Err(Error::Limit { .. })));
        assert!(Grid::from_vec(2, vec![1, 2, 3]).is_err());
        assert!(Grid::<u8>::from_vec(0, vec![]).is_err());
    }

    #[test]
    fn points_outside_do_not_wrap_into_another_row() {
        let grid = Grid::from_vec(2, vec![1, 2, 3, 4]).unwrap();
        for (x, y) in [(2, 0), (-1, 1), (0, 2), (1, i64::MAX)] {
            assert_eq!(grid.get(Point::new(x, y)), None);
        }
        let near = grid.neighbours(Point::new(1, 0), Neighbourhood::Hex).map(|(_, &value)| value);
        assert_eq!(near.collect::<Vec<_>>(), [1, 4]);
    }
}
