//! The starts and the goals of a search.

use std::borrow::Borrow;

use crate::geometry::Point;
use crate::grid::{Extent, SetBits};

/// One [`Point`] or many, as the starts or goals of a search: a slice, an iterator, an `Option`.
///
/// Points outside the grid are left out, so there is no way from or to them.
///
/// ```
/// # use grid_core::{Point, text};
/// let hall = text::chars("a..a.E")?;
/// let ways = hall.ways(|_| true);
/// assert_eq!(ways.distance(Point::ORIGIN, hall.find('E')), Some(5));
/// assert_eq!(ways.distance(hall.positions('a'), hall.find('E')), Some(2));
/// # anyhow::Ok(())
/// ```
pub trait Places {
    /// The points, one by one.
    fn into_points(self) -> impl Iterator<Item = Point>;
}

impl Places for Point {
    fn into_points(self) -> impl Iterator<Item = Point> {
        std::iter::once(self)
    }
}

impl<I: IntoIterator<Item: Borrow<Point>>> Places for I {
    fn into_points(self) -> impl Iterator<Item = Point> {
        self.into_iter().map(|point| *point.borrow())
    }
}

/// The offsets of those `places` that are inside `extent`.
pub fn offsets(extent: Extent, places: impl Places) -> Vec<u32> {
    let mut offsets = Vec::new();
    // Unlike `collect`, `for_each` runs each part of a chain as a loop of its own.
    places
        .into_points()
        .filter_map(|point| extent.offset(point))
        .for_each(|cell| offsets.push(cell));
    offsets
}

/// Each of the offsets `cells` once, as a point, in reading order.
pub fn distinct(
    extent: Extent,
    cells: impl Iterator<Item = u32>,
) -> impl ExactSizeIterator<Item = Point> {
    let mut words = vec![0_u64; extent.cell_count().div_ceil(64)];
    cells.for_each(|cell| words[cell as usize / 64] |= 1 << (cell % 64));
    Vec::from_iter(SetBits::new(words.into_iter())).into_iter().map(move |cell| extent.point(cell))
}

/// A set of cells, with a flag for each offset from its first to its last. It holds goals.
#[derive(Default)]
pub struct CellSet {
    first: usize,
    flags: Vec<bool>,
}

impl CellSet {
    #[inline]
    pub fn new(cells: &[u32]) -> Self {
        let (Some(&first), Some(&last)) = (cells.iter().min(), cells.iter().max()) else {
            return Self::default();
        };
        let mut flags = vec![false; (last - first) as usize + 1];
        cells.iter().for_each(|&cell| flags[(cell - first) as usize] = true);
        Self { first: first as usize, flags }
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.flags.get(cell.wrapping_sub(self.first)) == Some(&true)
    }
}
