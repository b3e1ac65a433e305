//! A plain rectangle of values.

use std::ops::{Index, IndexMut};

use crate::error::Error;
use crate::geometry::{Bounds, Coordinates, Neighbourhood, Point};

const CELL_LIMIT: usize = 1 << 28;
/// Bit planes round each side up to 64, which would swell a long, thin grid out of proportion.
const SIDE_LIMIT: usize = 1 << 22;

/// A rectangle of any values, with its top left cell at (0, 0). It has at most 2^28 cells, and
/// 2^22 on a side.
///
/// Indexing, by a [`Point`] or by `(x, y)` with the column first, panics outside the grid, as a slice does; [`get`](Self::get) does not. A grid can be
/// compared, hashed and printed. [`ways`](Self::ways) searches it, and [`regions`](Self::regions)
/// divides it.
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
    pub(super) width: usize,
    pub(super) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. Fails if it is empty or too large.
    pub fn filled(width: usize, height: usize, value: T) -> Result<Self, Error>
    where
        T: Clone,
    {
        check_size(width, height)?;
        Ok(Self { width, cells: vec![value; width * height] })
    }

    /// A grid as large as `area`, with `value` in every cell. Its cell for a point of the area is
    /// `point - area.min`. Fails if it is empty or too large.
    pub fn sized(area: Bounds, value: T) -> Result<Self, Error>
    where
        T: Clone,
    {
        let [width, height] = area.size();
        Self::filled(width, height, value)
    }

    /// A grid with `cell(point)` at each point. Fails if it is empty or too large.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut cell: impl FnMut(Point) -> T,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        Ok(Self::drawn(width, height, |x, y| cell(Point::new(x as i64, y as i64))))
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

    /// The last cell. The first is [`Point::ORIGIN`].
    ///
    /// ```
    /// # use grid_core::{Grid, Point};
    /// assert_eq!(Grid::filled(3, 2, 0)?.bottom_right(), Point::new(2, 1));
    /// # anyhow::Ok(())
    /// ```
    pub fn bottom_right(&self) -> Point {
        Point::new(self.width as i64 - 1, self.height() as i64 - 1)
    }

    /// The rectangle of all cells.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: Point::ORIGIN, max: self.bottom_right() }
    }

    /// Whether `point` is inside the grid.
    ///
    /// ```
    /// # use grid_core::{Grid, Point};
    /// let room = Grid::filled(3, 2, '.')?;
    /// assert!(room.contains(Point::DOWN) && !room.contains(Point::UP));
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.get(point).is_some()
    }

    /// The cell on which any `point` falls if opposite edges are joined, or the grid repeats.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let slope = text::chars("..#\n...")?;
    /// assert_eq!(slope.wrap(Point::new(-1, 4)), Point::new(2, 0));
    /// assert_eq!(slope[slope.wrap(Point::LEFT)], '#');
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn wrap(&self, point: Point) -> Point {
        if self.contains(point) {
            return point;
        }
        Point::new(point.x.rem_euclid(self.width as i64), point.y.rem_euclid(self.height() as i64))
    }

    /// The value at `point`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.offset(point)?)
    }

    /// The value at `point`, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        let offset = self.offset(point)?;
        self.cells.get_mut(offset)
    }

    /// Exchanges two cells. Panics if one is outside.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, one: Point, other: Point) {
        let (one, other) = (self.offset_inside(one), self.offset_inside(other));
        self.cells.swap(one, other);
    }

    /// Gives every cell this value.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.cells.fill(value);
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

    /// The values in reading order. A cell's place in them is its offset.
    #[inline]
    pub(crate) fn cells(&self) -> &[T] {
        &self.cells
    }

    #[inline]
    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The offset of `point`, which is past the last cell for a point below the grid.
    #[inline]
    fn offset(&self, point: Point) -> Option<usize> {
        let (x, y, width) = (point.x as u64, point.y as u64, self.width as u64);
        if x < width && y < SIDE_LIMIT as u64 { (y * width + x).try_into().ok() } else { None }
    }

    #[inline]
    #[track_caller]
    pub(super) fn offset_inside(&self, point: Point) -> usize {
        match self.offset(point) {
            Some(offset) if offset < self.cells.len() => offset,
            _ => panic_outside(point.x, point.y, self.width, self.cells.len()),
        }
    }

    /// The offset of `point`, or an error that gives the grid's size.
    #[inline]
    pub(crate) fn try_offset(&self, point: Point) -> Result<usize, Error> {
        let offset = self.offset(point).filter(|&offset| offset < self.cells.len());
        offset.ok_or_else(|| outside(point.x, point.y, self.width, self.cells.len()))
    }

    /// A grid with `cell(x, y)` at each point, of a size that is known to be allowed.
    pub(super) fn drawn(
        width: usize,
        height: usize,
        mut cell: impl FnMut(usize, usize) -> T,
    ) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| cell(x, y)));
        }
        Self { width, cells }
    }
}

/// Fails unless the rows are equally long.
impl<T> TryFrom<Vec<Vec<T>>> for Grid<T> {
    type Error = Error;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, Error> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            let fault = format!("expected {width} cells in row {number}, found {}", row.len());
            return Err(Error::Invalid(fault));
        }
        Self::from_vec(width, rows.into_iter().flatten().collect())
    }
}

impl<T> From<Grid<T>> for Vec<Vec<T>> {
    fn from(grid: Grid<T>) -> Self {
        let (height, mut cells) = (grid.height(), grid.cells.into_iter());
        (0..height).map(|_| cells.by_ref().take(grid.width).collect()).collect()
    }
}

// With one impl for all kinds of index, a cell's type is known before that of its index is.
impl<T, I: Coordinates> Index<I> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, at: I) -> &T {
        &self.cells[self.offset_inside(at.into())]
    }
}

impl<T, I: Coordinates> IndexMut<I> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, at: I) -> &mut T {
        let offset = self.offset_inside(at.into());
        &mut self.cells[offset]
    }
}

/// It takes plain numbers, so that a loop which may call it can keep the grid in registers.
#[cold]
fn outside(x: i64, y: i64, width: usize, cells: usize) -> Error {
    let size = format!("which is {width} wide and {} high", cells / width);
    Error::Invalid(format!("{:?} is outside the grid, {size}", Point::new(x, y)))
}

#[cold]
#[track_caller]
fn panic_outside(x: i64, y: i64, width: usize, cells: usize) -> ! {
    panic!("{}", outside(x, y, width, cells))
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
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
    fn edits_agree_with_a_vec_of_rows() {
        let mut rows = vec![vec![1_i64, 2, 3], vec![4, 5, 6]];
        let mut grid = Grid::try_from(rows.clone()).unwrap();
        for (at, value) in &mut grid {
            *value += 10 * at.y;
            rows[at.y as usize][at.x as usize] += 10 * at.y;
        }
        grid.swap(Point::new(0, 1), Point::new(2, 1));
        rows[1].swap(0, 2);
        (grid[(1_usize, 0)], rows[0][1]) = (9, 9);
        assert!(grid.rows().rev().eq(rows.iter().rev()) && grid.row(1_usize) == rows[1]);
        let is_odd = |at| grid[at].rem_euclid(2) == 1;
        assert!(is_odd(Point::ORIGIN));
        assert_eq!(Vec::from(grid), rows);
        let ragged = Grid::try_from(vec![vec![1, 2], vec![3], vec![4, 5, 6]]).unwrap_err();
        assert_eq!(ragged.to_string(), "expected 2 cells in row 2, found 1");
    }

    #[test]
    #[should_panic(expected = "y: 2 } is outside the grid, which is 3 wide and 2 high")]
    fn the_panic_for_a_point_outside_gives_the_size() {
        Grid::filled(3, 2, 0).unwrap()[(0, 2)] = 1;
    }

    #[test]
    fn points_outside_do_not_wrap_into_another_row() {
        let grid = Grid::from_vec(2, vec![1, 2, 3, 4]).unwrap();
        for (x, y) in [(2, 0), (-1, 1), (0, 2), (1, i64::MAX), (0, i64::MIN)] {
            assert!(grid.contains(grid.wrap(Point::new(x, y))));
            assert_eq!(grid.get(Point::new(x, y)), None);
        }
        let near = grid.neighbours(Point::new(1, 0), Neighbourhood::Hex).map(|(_, &value)| value);
        assert_eq!(near.collect::<Vec<_>>(), [1, 4]);
    }
}
