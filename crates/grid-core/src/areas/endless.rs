//! A grid without edges, stored as square tiles where it has been written.

use std::fmt;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use itertools::Itertools;

use super::slices::{count, update_rows};
use crate::error::Error;
use crate::geometry::{Bounds, Coordinates, Line, Point};
use crate::grid::Grid;

const SHIFT: u32 = 5;
/// A tile has this many cells on a side.
const SIDE: usize = 1 << SHIFT;
const AREA: usize = SIDE * SIDE;
/// The cache has a slot for each of this many tiles on a side, and repeats beyond them.
const CACHED: usize = 32;
const BYTE_LIMIT: usize = 1 << 30;
/// No tile has this place, since a place is a point divided by [`SIDE`].
const NOWHERE: Point = Point::new(i64::MAX, i64::MAX);

/// A grid of any values that takes any [`Point`]. A cell holds the background until it is written.
///
/// It stores a tile of 32×32 cells wherever one is written, up to 1 GiB of them. Past that,
/// assigning by index and `extend` panic, and all else gives an [`Error::Limit`].
///
/// ```
/// use grid_core::{Endless, Line, Point};
///
/// let mut cave = Endless::filled('.');
/// cave.update_line(Line::between((-1, 1), (1, 1))?, |_| '#')?;
/// cave[Point::ORIGIN] = 'o';
/// assert_eq!(cave[Point::new(-5, 1_000_000_000)], '.');
/// assert_eq!(cave.to_string(), ".o.\n###\n");
/// assert_eq!(cave.bounds().unwrap().min, Point::LEFT);
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
#[doc(alias = "infinite", alias = "sparse", alias = "unbounded")]
pub struct Endless<T> {
    background: T,
    /// The tiles one after another, each in reading order.
    cells: Vec<T>,
    /// The place of each tile.
    places: Vec<Point>,
    /// The number of the tile at each place.
    tiles: HashMap<Point, usize>,
    /// Entries of `tiles`, direct-mapped, so that most look-ups need no hash.
    cache: Box<[(Point, usize); CACHED * CACHED]>,
    /// The entry that was written to last. While a walk stays in that tile, the processor can guess
    /// so, and need not wait for the cache.
    recent: (Point, usize),
}

/// The place of the tile that holds `at`, its slot in the cache, and the cell's offset in the tile.
#[inline(always)]
fn locate(at: Point) -> (Point, usize, usize) {
    let place = Point::new(at.x >> SHIFT, at.y >> SHIFT);
    let wrapped = |at: Point, side: usize| at.y as usize % side * side + at.x as usize % side;
    (place, wrapped(place, CACHED), wrapped(at, SIDE))
}

impl<T: Clone> Endless<T> {
    const TILE_LIMIT: usize = BYTE_LIMIT / (AREA * size_of::<T>() + 64);

    /// A grid with `background` in every cell.
    pub fn filled(background: T) -> Self {
        let cache = Box::new([(NOWHERE, 0); CACHED * CACHED]);
        Self {
            background,
            cells: Vec::new(),
            places: Vec::new(),
            tiles: HashMap::default(),
            cache,
            recent: (NOWHERE, 0),
        }
    }

    /// The cell at `at`, to change. Unlike indexing, it gives an error past the limit.
    #[inline(always)]
    pub fn get_mut(&mut self, at: Point) -> Result<&mut T, Error> {
        self.tile_at(at).map(|(tile, offset)| &mut tile[offset]).ok_or_else(too_large)
    }

    /// Like [`Grid::update`], but anywhere. After an error, part of the area may have changed.
    pub fn update(&mut self, area: Bounds, change: impl Fn(T) -> T) -> Result<(), Error> {
        let places = Bounds { min: locate(area.min).0, max: locate(area.max).0 }.points();
        if !area.contains(area.min) {
            return Ok(());
        }
        if places.size_hint().0 > Self::TILE_LIMIT {
            return Err(too_large());
        }
        for corner in places.map(|place| place * SIDE as i64) {
            let last = |start: i64, end: i64| end.min(start + (SIDE as i64 - 1));
            let min = Point::new(corner.x.max(area.min.x), corner.y.max(area.min.y));
            let max = Point::new(last(corner.x, area.max.x), last(corner.y, area.max.y));
            let (tile, first) = self.tile_at(min).ok_or_else(too_large)?;
            let length = (max.x - min.x) as usize + 1;
            update_rows(&mut tile[first..=locate(max).2], SIDE, length, &change);
        }
        Ok(())
    }

    /// Like [`update`](Self::update), for the cells of a `line`.
    pub fn update_line(&mut self, line: Line, change: impl Fn(T) -> T) -> Result<(), Error> {
        if line.steps >> SHIFT > Self::TILE_LIMIT as u64 {
            return Err(too_large());
        }
        let (stride, mut done) = ((line.step.y * SIDE as i64 + line.step.x) as usize, 0);
        while done <= line.steps {
            // The cells up to the edge of a tile need only one look-up.
            let at = line.after(done);
            let room = |at: i64, step: i64| match step {
                0 => SIDE as u64,
                1 => !at as u64 % SIDE as u64,
                _ => at as u64 % SIDE as u64,
            };
            let steps = room(at.x, line.step.x).min(room(at.y, line.step.y)).min(line.steps - done);
            let (tile, mut offset) = self.tile_at(at).ok_or_else(too_large)?;
            for _ in 0..steps + 1 {
                tile[offset % AREA] = change(tile[offset % AREA].clone());
                offset = offset.wrapping_add(stride);
            }
            done += steps + 1;
        }
        Ok(())
    }

    /// A copy of the cells in `area`. Fails if that is empty or too large for a [`Grid`].
    pub fn cropped(&self, area: Bounds) -> Result<Grid<T>, Error> {
        let [width, height] = area.size();
        Grid::from_fn(width, height, |at| self[area.min + at].clone())
    }

    /// The tile with a cell, and the offset in it. The tile is added if need be and the limit allows.
    #[inline(always)]
    fn tile_at(&mut self, at: Point) -> Option<(&mut [T; AREA], usize)> {
        let (place, slot, offset) = locate(at);
        if self.recent.0 != place {
            if self.cache[slot].0 != place {
                self.load(place.x, place.y, slot)?;
            }
            self.recent = self.cache[slot];
        }
        Some((&mut self.cells.as_chunks_mut().0[self.recent.1], offset))
    }

    #[cold]
    fn load(&mut self, x: i64, y: i64, slot: usize) -> Option<()> {
        let (place, count) = (Point::new(x, y), self.places.len());
        if self.places.len() >= Self::TILE_LIMIT && !self.tiles.contains_key(&place) {
            return None;
        }
        let tile = *self.tiles.entry(place).or_insert(count);
        if tile == count {
            self.cells.resize((count + 1) * AREA, self.background.clone());
            self.places.push(place);
        }
        self.cache[slot] = (place, tile);
        Some(())
    }
}

/// These are about the cells that differ from the background.
impl<T: PartialEq> Endless<T> {
    /// Each with its value, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, &T)> {
        let tiles = self.places.iter().zip(self.cells.chunks(AREA));
        tiles.flat_map(move |(&place, tile)| {
            let marked =
                tile.iter().enumerate().filter(move |(_, value)| **value != self.background);
            marked.map(move |(at, value)| {
                (place * SIDE as i64 + Point::from((at % SIDE, at / SIDE)), value)
            })
        })
    }

    /// The smallest rectangle that holds them, if there are any. It looks at every stored cell.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.cells().map(|(at, _)| at))
    }

    /// How many of them pass `test`.
    pub fn count(&self, test: impl Fn(T) -> bool) -> usize
    where
        T: Clone,
    {
        count(&self.cells, |cell| *cell != self.background && test(cell.clone()))
    }
}

#[cold]
fn too_large() -> Error {
    Error::limit("the memory of an endless grid", "1 GiB")
}

impl<T, I: Coordinates> Index<I> for Endless<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: I) -> &T {
        let (place, slot, offset) = locate(at.into());
        let tile = match &self.cache[slot] {
            (cached, tile) if *cached == place => Some(tile),
            // A slot that was never filled stands for no tile at all.
            (NOWHERE, _) => None,
            _ => self.tiles.get(&place),
        };
        tile.map_or(&self.background, |tile| &self.cells.as_chunks::<AREA>().0[*tile][offset])
    }
}

impl<T: Clone, I: Coordinates> IndexMut<I> for Endless<T> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, at: I) -> &mut T {
        let Some((tile, offset)) = self.tile_at(at.into()) else { panic!("{}", too_large()) };
        &mut tile[offset]
    }
}

/// Writes each value to its cell, as indexing does.
impl<T: Clone> Extend<(Point, T)> for Endless<T> {
    fn extend<I: IntoIterator<Item = (Point, T)>>(&mut self, cells: I) {
        cells.into_iter().for_each(|(at, value)| self[at] = value);
    }
}

/// Writes the [`bounds`](Self::bounds) as a [`Grid`] does. If they have more than 2^22 cells, it
/// writes a line `x,y: value` for each cell instead.
impl<T: Clone + PartialEq + fmt::Display> fmt::Display for Endless<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let small = self.bounds().filter(|area| area.points().size_hint().0 <= 1 << 22);
        if let Some(Ok(grid)) = small.map(|area| self.cropped(area)) {
            return grid.fmt(out);
        }
        let mut cells = self.cells().sorted_by_key(|(at, _)| at.reading_order());
        cells.try_for_each(|(at, value)| writeln!(out, "{at}: {value}"))
    }
}

impl<T: PartialEq + fmt::Debug> fmt::Debug for Endless<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.cells()).finish()
    }
}
