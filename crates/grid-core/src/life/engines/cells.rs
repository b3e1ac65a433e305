//! A sparse set of cells on the plane: a hash map of the 64×64 blocks that have any.

use foldhash::HashMap;
use itertools::Itertools;

use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, COORDINATE_LIMIT, Point, check_coordinates};
use crate::grid::SetBits;
use crate::life::kernels::block::Block;

/// Where blocks and quadtrees have a corner. Macrocell files centre their tree here, so they
/// load and save without a shift.
pub(super) const CENTRE: Point = Point::new(0, 1);

/// A set of cells on the unbounded plane. Memory follows the live area, not its extent.
///
/// ```
/// use grid_core::{Cells, Point};
///
/// let mut cells: Cells = [Point::new(0, 0), Point::new(1 << 40, -5)].into_iter().collect();
/// cells.toggle(Point::new(0, 0));
/// assert_eq!(cells.iter().collect::<Vec<_>>(), [Point::new(1 << 40, -5)]);
/// ```
#[derive(Clone)]
#[doc(alias = "pattern", alias = "sparse grid")]
pub struct Cells {
    /// Block 0 stays empty and stands for every block that is missing.
    pub(super) blocks: Vec<Block>,
    /// Where each block is, counted in blocks.
    pub(super) places: Vec<Point>,
    pub(super) index: HashMap<Point, u32>,
    /// The block last written, for each pairing of an even or odd column and row of blocks. So edits
    /// around one spot find their block without hashing.
    recent: [u32; 4],
}

impl Default for Cells {
    fn default() -> Self {
        Self::new()
    }
}

impl Cells {
    /// The memory that a block takes, with room for copying when the set grows.
    pub(super) const BLOCK_BYTES: usize = 1200;

    /// The empty set.
    pub fn new() -> Self {
        let mut cells = Self {
            blocks: Vec::new(),
            places: Vec::new(),
            index: HashMap::default(),
            recent: [0; 4],
        };
        cells.push(Point::default());
        cells
    }

    /// The cells of `words`, as [`insert_word`](Self::insert_word) takes them.
    pub(super) fn from_words(words: impl Iterator<Item = (Point, u64)>) -> Self {
        let mut cells = Self::new();
        words.for_each(|(start, bits)| cells.insert_word(start, bits));
        cells
    }

    /// Whether `point` is in the set.
    pub fn contains(&self, point: Point) -> bool {
        let (place, x, y) = locate(point);
        self.blocks[self.find(place) as usize].row(y) >> x & 1 == 1
    }

    /// Adds `point`.
    pub fn insert(&mut self, point: Point) {
        self.insert_word(point, 1);
    }

    /// Adds `point` if it is missing, and removes it if it is there.
    #[inline]
    pub fn toggle(&mut self, point: Point) {
        let (place, x, y) = locate(point);
        *self.block_mut(place).row_mut(y) ^= 1 << x;
    }

    /// Adds up to 64 cells of a row: bit `n` stands for the cell `n` columns right of `start`.
    pub fn insert_word(&mut self, start: Point, bits: u64) {
        let (place, x, y) = locate(start);
        let wide = u128::from(bits) << x;
        for (step, bits) in [(0, wide as u64), (1, (wide >> 64) as u64)] {
            if bits != 0 {
                *self.block_mut(place + Point::new(step, 0)).row_mut(y) |= bits;
            }
        }
    }

    /// The number of cells.
    pub fn population(&self) -> u64 {
        self.blocks.iter().map(Block::population).sum()
    }

    /// The smallest rectangle that holds every cell, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        let bounds = self.live_blocks().filter_map(|(place, block)| block_bounds(place, block));
        bounds.reduce(Bounds::union)
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.words().flat_map(|(start, bits)| {
            SetBits::new(std::iter::once(bits)).map(move |x| start + Point::new(x.into(), 0))
        })
    }

    /// The cells in reading order, 64 at a time as [`insert_word`](Self::insert_word) takes them.
    /// No word is zero.
    pub fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        let by_band = self.live_blocks().into_group_map_by(|(place, _)| place.y);
        by_band.into_iter().sorted_unstable_by_key(|(y, _)| *y).flat_map(|(_, mut band)| {
            band.sort_unstable_by_key(|(place, _)| place.x);
            (0..64).cartesian_product(0..band.len()).filter_map(move |(y, column)| {
                let (place, block) = band[column];
                let bits = block.row(y as usize);
                (bits != 0).then(|| (cell_at(place, 0, y), bits))
            })
        })
    }

    /// The memory that the set needs, for [`Context::check_memory`](crate::Context::check_memory).
    pub fn bytes(&self) -> usize {
        self.blocks.len() * Self::BLOCK_BYTES
    }

    /// Fails if the block with this index has a cell too far from the origin.
    pub(super) fn check_block(&self, index: usize) -> Result<(), Error> {
        let place = self.places[index];
        // Exact bounds take longer to find than a small pattern takes to run.
        if is_within_limit(place) {
            return Ok(());
        }
        block_bounds(place, &self.blocks[index]).map_or(Ok(()), check_coordinates)
    }

    pub(super) fn live_blocks(&self) -> impl Iterator<Item = (Point, &Block)> {
        self.places.iter().copied().zip(&self.blocks).filter(|(_, block)| **block != Block::EMPTY)
    }

    /// The index of the block at `place`, or 0.
    #[inline]
    pub(super) fn find(&self, place: Point) -> u32 {
        self.index.get(&place).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn block_mut(&mut self, place: Point) -> &mut Block {
        let recent = (place.x & 1 | (place.y & 1) << 1) as usize;
        let mut index = self.recent[recent] as usize;
        if index == 0 || self.places[index] != place {
            self.recent[recent] = self.find_or_add(place);
            index = self.recent[recent] as usize;
        }
        &mut self.blocks[index]
    }

    fn find_or_add(&mut self, place: Point) -> u32 {
        let mut index = self.find(place);
        if index == 0 {
            index = self.push(place);
            self.index.insert(place, index);
        }
        index
    }

    /// Forgets a block that is empty, so that its index can be used again.
    pub(super) fn unindex(&mut self, index: u32) {
        self.index.remove(&self.places[index as usize]);
        self.recent = [0; 4];
    }

    /// Appends an empty block, without indexing it.
    pub(super) fn push(&mut self, place: Point) -> u32 {
        push_block(&mut self.blocks);
        self.places.push(place);
        (self.blocks.len() - 1) as u32
    }
}

/// Whether the whole block at `place` is within the limit on coordinates.
pub(super) fn is_within_limit(place: Point) -> bool {
    let limit = COORDINATE_LIMIT / 64;
    (-limit..limit).contains(&place.x) && (-limit..limit).contains(&place.y)
}

fn block_bounds(place: Point, block: &Block) -> Option<Bounds> {
    let [left, right, top, bottom] = block.extent()?;
    Some(Bounds { min: cell_at(place, left, top), max: cell_at(place, right, bottom) })
}

/// Grows by a quarter, not by doubling, to stay near the memory limit.
pub(super) fn push_block(blocks: &mut Vec<Block>) {
    if blocks.len() == blocks.capacity() {
        blocks.reserve_exact(16 + blocks.len() / 4);
    }
    blocks.push(Block::EMPTY);
}

/// The place of the block that holds `point`, and the column and row within it.
#[inline]
fn locate(point: Point) -> (Point, usize, usize) {
    let (x, y) = (point.x.wrapping_sub(CENTRE.x), point.y.wrapping_sub(CENTRE.y));
    (Point::new(x >> 6, y >> 6), (x & 63) as usize, (y & 63) as usize)
}

/// The inverse of [`locate`].
pub(super) fn cell_at(place: Point, x: u32, y: u32) -> Point {
    Point::new(
        (place.x << 6 | i64::from(x)).wrapping_add(CENTRE.x),
        (place.y << 6 | i64::from(y)).wrapping_add(CENTRE.y),
    )
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self::from_words(points.into_iter().map(|point| (point, 1)))
    }
}

impl From<&Bitmap> for Cells {
    fn from(bitmap: &Bitmap) -> Self {
        Self::from_words(bitmap.words())
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.words().eq(other.words())
    }
}

impl Eq for Cells {}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_set().entries(self.iter().map(|point| (point.x, point.y))).finish()
    }
}
