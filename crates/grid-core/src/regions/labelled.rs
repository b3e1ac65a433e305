//! A grid's cells, each labelled with its region, as puzzles see them.

use std::fmt;
use std::sync::OnceLock;

use super::fences::{self, Fence};
use super::runs::RowRuns;
use super::union_find::NONE;
use crate::geometry::{Neighbourhood, Point};
use crate::grid::Grid;

impl<T: Copy> Grid<T> {
    /// Divides the grid into regions. Cells that share a side are in one region if `joins` holds
    /// for their values, in both orders.
    ///
    /// ```
    /// let fields = grid_core::text::chars("aab\nbab")?.regions(|a, b| a == b);
    /// assert_eq!(fields.iter().map(|field| field.area()).collect::<Vec<_>>(), [3, 2, 1]);
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "connected components", alias = "flood fill", alias = "union-find")]
    pub fn regions(&self, joins: impl Fn(T, T) -> bool) -> Regions {
        Regions::new(self, Neighbourhood::VonNeumann, |_| true, joins)
    }

    /// The regions of those cells for which `belongs` holds, joined by their sides. The other
    /// cells are in none.
    ///
    /// ```
    /// let basins = grid_core::text::digits("2191\n3990")?.islands(|height| height < 9);
    /// assert_eq!(basins.iter().map(|basin| basin.area()).collect::<Vec<_>>(), [3, 2]);
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "connected components", alias = "flood fill", alias = "flood_fill")]
    pub fn islands(&self, belongs: impl Fn(T) -> bool) -> Regions {
        Regions::new(self, Neighbourhood::VonNeumann, belongs, |_, _| true)
    }
}

/// The connected regions of a grid, from [`Grid::regions`], [`Grid::islands`] or [`Regions::new`].
///
/// Time and memory are in proportion to the cells, whatever the regions' sizes and shapes. For
/// just the region around one point, there is [`Ways::flood`](crate::Ways::flood).
///
/// ```
/// # use grid_core::text;
/// let map = text::chars("#####\n#.#.#\n#####")?;
/// let regions = map.regions(|a, b| a == b);
/// assert_eq!(regions.iter().filter(|region| map[region.first()] == '.').count(), 2);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    runs: RowRuns,
    shapes: Vec<Shape>,
    /// Each cell's region, or `NONE`. Like the two below, it is made when a puzzle first needs it.
    labels: OnceLock<Grid<u32>>,
    fences: OnceLock<Vec<Fence>>,
    /// Each cell's successor in its region.
    next_cells: OnceLock<Vec<u32>>,
}

/// A region's area, and the offset of its first cell.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    first: u32,
    area: u32,
}

impl Regions {
    /// The general form: the cells for which `belongs` holds, joined to those of their
    /// `neighbourhood` for which `joins` holds in both orders.
    ///
    /// ```
    /// # use grid_core::{Neighbourhood, Regions, text};
    /// let sky = text::chars("*..*\n.*..")?;
    /// let clusters = Regions::new(&sky, Neighbourhood::Moore, |cell| cell == '*', |_, _| true);
    /// assert_eq!(clusters.count(), 2);
    /// # anyhow::Ok(())
    /// ```
    pub fn new<T: Copy>(
        grid: &Grid<T>,
        neighbourhood: Neighbourhood,
        belongs: impl Fn(T) -> bool,
        joins: impl Fn(T, T) -> bool,
    ) -> Self {
        Self::of_runs(RowRuns::new(grid, neighbourhood, belongs, joins))
    }

    /// How many regions there are.
    ///
    /// ```
    /// assert_eq!(grid_core::text::digits("101\n100")?.islands(|cell| cell == 1).count(), 2);
    /// # anyhow::Ok(())
    /// ```
    pub fn count(&self) -> usize {
        self.shapes.len()
    }

    /// The regions, in the reading order of their first cells.
    ///
    /// ```
    /// let islands = grid_core::text::digits("101\n100")?.islands(|cell| cell == 1);
    /// assert_eq!(islands.iter().map(|island| island.area()).max(), Some(2));
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region<'_>> {
        (0..self.count()).map(|index| Region { regions: self, index })
    }

    /// The region that holds `point`, if any does.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let islands = text::digits("101\n100")?.islands(|cell| cell == 1);
    /// assert_eq!(islands.at(Point::ORIGIN), islands.at(Point::DOWN));
    /// assert_eq!(islands.at(Point::RIGHT), None);
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn at(&self, point: Point) -> Option<Region<'_>> {
        let label = *self.labels().get(point)?;
        (label != NONE).then_some(Region { regions: self, index: label as usize })
    }

    /// For each cell, the index of its region, which is past the last if it has none.
    #[inline]
    pub(crate) fn labels(&self) -> &Grid<u32> {
        self.labels.get_or_init(|| self.runs.labels())
    }

    fn of_runs(runs: RowRuns) -> Self {
        // The runs that are in no region go to a spare shape, which saves a branch.
        let spare = runs.region_count;
        let mut shapes = vec![Shape::default(); spare + 1];
        for (ends, &region) in runs.starts.windows(2).zip(&runs.regions).rev() {
            let shape = &mut shapes[spare.min(region as usize)];
            *shape = Shape { first: ends[0], area: shape.area + ends[1] - ends[0] };
        }
        shapes.pop();
        let (labels, fences, next_cells) = Default::default();
        Self { runs, shapes, labels, fences, next_cells }
    }

    fn link_cells(&self) -> Vec<u32> {
        let (mut next_cells, mut later) =
            (self.labels().cells().to_vec(), vec![NONE; self.count()]);
        for (cell, next) in next_cells.iter_mut().enumerate().rev() {
            if let Some(later) = later.get_mut(*next as usize) {
                *next = std::mem::replace(later, cell as u32);
            }
        }
        next_cells
    }
}

/// One of a grid's [`Regions`].
///
/// ```
/// # use grid_core::{Point, text};
/// let regions = text::chars("###\n#.#\n###")?.regions(|a, b| a == b);
/// let ring = regions.at(Point::ORIGIN).unwrap();
/// assert_eq!((ring.area(), ring.perimeter(), ring.sides()), (8, 12 + 4, 4 + 4));
///
/// let hole = regions.at(Point::new(1, 1)).unwrap();
/// assert_eq!((hole.index(), hole.first()), (1, Point::new(1, 1)));
/// assert!(hole.cells().eq([hole.first()]));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy)]
pub struct Region<'a> {
    regions: &'a Regions,
    index: usize,
}

impl<'a> Region<'a> {
    /// Its place in [`Regions::iter`].
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// Its first cell in reading order, at which to look up what it is made of.
    #[inline]
    pub fn first(self) -> Point {
        self.regions.runs.extent.point(self.shape().first)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> + use<'a> {
        let next_cells = self.regions.next_cells.get_or_init(|| self.regions.link_cells());
        let next = |&cell: &u32| Some(next_cells[cell as usize]).filter(|&next| next != NONE);
        let cells = std::iter::successors(Some(self.shape().first), next);
        cells.map(|cell| self.regions.runs.extent.point(cell))
    }

    /// The number of its cells.
    #[inline]
    pub fn area(self) -> usize {
        self.shape().area as usize
    }

    /// The length of the fence around it, and around its holes.
    #[inline]
    pub fn perimeter(self) -> usize {
        self.fence().perimeter as usize
    }

    /// The number of straight stretches in that fence. Where two holes touch at a corner, each
    /// keeps its own sides.
    #[inline]
    pub fn sides(self) -> usize {
        self.fence().sides as usize
    }

    #[inline]
    fn fence(self) -> Fence {
        let Regions { runs, fences, .. } = self.regions;
        fences.get_or_init(|| fences::measure(runs, self.regions.labels()))[self.index]
    }

    #[inline]
    fn shape(self) -> &'a Shape {
        &self.regions.shapes[self.index]
    }
}

/// Two regions are equal if they are the same one of the same [`Regions`].
impl PartialEq for Region<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.regions, other.regions) && self.index == other.index
    }
}

impl Eq for Region<'_> {}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "region {} of {} cells from {}", self.index, self.area(), self.first())
    }
}
