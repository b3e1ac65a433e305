//! Near questions, where only the cell that a step enters decides whether it is allowed.
//!
//! The open cells are bits, 8×8 to a word, so a breadth-first search moves all of its front in such
//! a *block* with a few shifts. It keeps a list of the blocks that the front is in, and so is as
//! quick in a corridor as in a hall. Blocks with no open cell surround the grid.

use std::cell::RefCell;
use std::mem::replace;

use super::places::Places;
use crate::bits::vectorised;
use crate::geometry::{Bounds, Point};
use crate::grid::{Divisor, Grid, test_pairs};

/// A block's bits are in reading order. These are its first and last columns.
const WEST: u64 = 0x0101_0101_0101_0101;
const EAST: u64 = WEST << 7;
const RIM: u64 = WEST | EAST | 0xFF | 0xFF << 56;

impl<T: Copy> Grid<T> {
    /// The ways by steps up, down, left and right into the cells that are `open`. It does not borrow
    /// the grid, so [`set`](Passages::set) must tell it of a change.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let cave = text::chars("E...\n.#..\n...G")?;
    /// let (elf, goblin) = (Point::ORIGIN, cave.bottom_right());
    /// let floor = cave.ways_through(|tile| tile == '.');
    /// assert_eq!(floor.nearest(elf, goblin.neighbours()), Some((Point::new(3, 1), 4)));
    /// assert_eq!(floor.step_towards(elf, goblin.neighbours()), Some(Point::RIGHT));
    /// assert_eq!(floor.within(elf, 2).count(), 5);
    /// # anyhow::Ok(())
    /// ```
    pub fn ways_through(&self, open: impl Fn(T) -> bool) -> Passages {
        let stride = self.width().div_ceil(8) + 1;
        let mut blocks = vec![BitBlock::default(); stride * (self.height().div_ceil(8) + 2)];
        vectorised(
            #[inline(always)]
            || {
                for (y, start) in (0..self.height()).map(|y| (y, y * self.width())) {
                    let row = &mut blocks[(y / 8 + 1) * stride..][..stride - 1];
                    for (x, eight) in (0..).step_by(64).zip(row.chunks_mut(8)) {
                        // Testing cells of the next row too is quicker than testing fewer than 64.
                        let cells = &self.cells()[start + x..];
                        let bits = test_pairs(cells, cells, |&cell, _| open(cell));
                        let bits = bits & u64::MAX >> 64_usize.saturating_sub(self.width() - x);
                        for (block, byte) in eight.iter_mut().zip(bits.to_le_bytes()) {
                            block.unseen |= u64::from(byte) << (y % 8 * 8);
                        }
                    }
                }
            },
        );
        let search = RefCell::new(BlockSearch { blocks, trail: Vec::new() });
        Passages { area: self.bounds(), stride: Divisor::new(stride), search }
    }
}

/// The open cells of a grid, from [`Grid::ways_through`].
///
/// Starts and goals are [`Places`]. A start need not be open, but a goal must be, unless it is a
/// start. A question stops as soon as it knows, and takes time only for the cells that it reaches.
#[derive(Clone, Debug)]
pub struct Passages {
    area: Bounds,
    /// The blocks from one row of them to the next.
    stride: Divisor,
    search: RefCell<BlockSearch>,
}

/// The start that is nearest to a cell, from [`Passages::nearest_starts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearestStart {
    /// Its place among the starts. Of several that are as near, it is the first.
    pub index: usize,
    /// Whether another is as near.
    pub is_tied: bool,
    /// The steps from it.
    pub distance: u64,
}

impl Passages {
    /// Opens or closes a cell. Panics if it is outside.
    #[track_caller]
    pub fn set(&mut self, at: Point, is_open: bool) {
        let Some((block, bit)) = self.locate(at) else {
            panic!("{at:?} is outside {:?}", self.area)
        };
        let open = &mut self.search.get_mut().blocks[block].unseen;
        *open = if is_open { *open | bit } else { *open & !bit };
    }

    /// The goal that is nearest to any of the `starts`, and its steps. Of several that are as near,
    /// it is the first in reading order.
    pub fn nearest(&self, starts: impl Places, goals: impl Places) -> Option<(Point, u64)> {
        self.ask(starts, goals, u64::MAX, |search| {
            let steps = search.trail.last()?.steps;
            let last = search.trail.iter().rev().take_while(|front| front.steps == steps);
            let goals = last.map(|&it| Front {
                cells: it.cells & search.blocks[it.block as usize].goals,
                ..it
            });
            goals
                .flat_map(|front| front.points(self.stride).next())
                .min_by_key(|(at, _)| at.reading_order())
        })
    }

    /// The cell after `start` on a best way to the [`nearest`](Self::nearest) goal. Of several, it is
    /// the first in reading order. It is `None` if there is no way, or `start` is a goal.
    #[doc(alias = "first step")]
    pub fn step_towards(&self, start: Point, goals: impl Places) -> Option<Point> {
        let (goal, _) = self.nearest(start, goals).filter(|&(_, steps)| steps > 0)?;
        Some(self.nearest(goal, start.neighbours())?.0)
    }

    /// Each cell that is at most `steps` from any of the `starts`, with its steps, nearest first.
    pub fn within<P: Places>(
        &self,
        starts: P,
        steps: u64,
    ) -> impl Iterator<Item = (Point, u64)> + use<P> {
        let take = |search: &mut BlockSearch| replace(&mut search.trail, Vec::with_capacity(64));
        let (trail, stride) = (self.ask(starts, None::<Point>, steps, take), self.stride);
        trail.into_iter().flat_map(move |front| front.points(stride))
    }

    /// For every cell, the nearest of the `starts`, or `None` if none can reach it.
    ///
    /// ```
    /// # use grid_core::{Grid, Point};
    /// let land = Grid::filled(5, 1, ())?.ways_through(|()| true);
    /// let owners = land.nearest_starts([Point::new(4, 0), Point::ORIGIN]);
    /// let owners = owners.values().flatten().map(|it| (!it.is_tied).then_some(it.index));
    /// assert!(owners.eq([Some(1), Some(1), None, Some(0), Some(0)]));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "Voronoi")]
    pub fn nearest_starts(&self, starts: impl Places) -> Grid<Option<NearestStart>> {
        let starts = Vec::from_iter(starts.into_points());
        let mut nearest = Grid::sized(self.area, None).expect("it is the size of a grid");
        let join = |one: NearestStart, other: NearestStart| {
            let is_tied = one.is_tied | other.is_tied | (one.index != other.index);
            NearestStart { index: one.index.min(other.index), is_tied, ..one }
        };
        for (index, &at) in starts.iter().enumerate().filter(|(_, at)| self.area.contains(**at)) {
            let own = NearestStart { index, is_tied: false, distance: 0 };
            nearest[at] = Some(nearest[at].into_iter().fold(own, join));
        }
        self.within(&starts, u64::MAX).filter(|&(_, distance)| distance > 0).for_each(
            |(at, distance)| {
                let around = at.neighbours().into_iter().filter_map(|near| *nearest.get(near)?);
                let before = around.filter(|near| near.distance < distance).reduce(join);
                nearest[at] = before.map(|before| NearestStart { distance, ..before });
            },
        );
        nearest
    }

    /// The block of a cell inside the grid, and its bit there.
    #[inline]
    fn locate(&self, at: Point) -> Option<(usize, u64)> {
        let (x, y, stride) = (at.x as usize, at.y as usize, self.stride.value() as usize);
        let is_inside =
            (at.x as u64 <= self.area.max.x as u64) & (at.y as u64 <= self.area.max.y as u64);
        is_inside.then(|| ((y / 8 + 1) * stride + x / 8, 1 << (y % 8 * 8 + x % 8)))
    }

    fn locate_all(&self, places: impl Places) -> Vec<(usize, u64)> {
        // Unlike `collect`, `for_each` runs each part of a chain as a loop of its own.
        let mut cells = Vec::with_capacity(64);
        places.into_points().filter_map(|at| self.locate(at)).for_each(|cell| cells.push(cell));
        cells
    }

    /// Searches up to the first goal or the `limit`, and has `read` look at the result.
    fn ask<U>(
        &self,
        starts: impl Places,
        goals: impl Places,
        limit: u64,
        read: impl FnOnce(&mut BlockSearch) -> U,
    ) -> U {
        let (starts, goals) = (self.locate_all(starts), self.locate_all(goals));
        let search = &mut *self.search.borrow_mut();
        goals.iter().for_each(|&(block, bit)| search.blocks[block].goals |= bit);
        search.run(&starts, self.stride.value() as usize, limit);
        let result = read(search);
        goals.iter().for_each(|&(block, _)| search.blocks[block].goals = 0);
        result
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct BitBlock {
    /// The open cells that the search has not reached. Between searches, those are all.
    unseen: u64,
    /// Where in the trail its last front is, unless that was in an earlier search.
    front: usize,
    goals: u64,
}

/// The cells of one block that are this many steps from the starts.
#[derive(Clone, Copy, Debug)]
struct Front {
    block: u32,
    steps: u32,
    cells: u64,
}

impl Front {
    #[inline]
    fn points(mut self, stride: Divisor) -> impl Iterator<Item = (Point, u64)> {
        let (row, column) = stride.divide(self.block);
        // With a known length, a count that ignores the points needs no loop.
        (0..self.cells.count_ones()).map(move |_| {
            let bit = self.cells.trailing_zeros();
            self.cells &= self.cells - 1;
            (Point::from((8 * column + bit % 8, 8 * (row - 1) + bit / 8)), self.steps.into())
        })
    }
}

#[derive(Clone, Debug)]
struct BlockSearch {
    blocks: Vec<BitBlock>,
    /// Every front of the last search, nearest first.
    trail: Vec<Front>,
}

impl BlockSearch {
    /// Searches up to the nearest goals, or to the `limit`.
    fn run(&mut self, starts: &[(usize, u64)], stride: usize, limit: u64) {
        let before =
            Vec::from_iter(starts.iter().map(|&(block, _)| (block, self.blocks[block].unseen)));
        // A start is open for this search, whether or not it was.
        starts.iter().for_each(|&(block, bit)| self.blocks[block].unseen |= bit);
        self.trail.clear();
        let (mut limit, mut next) = (limit.min(u32::MAX.into()) as u32, 0);
        starts.iter().for_each(|&(block, bit)| self.enter(block, bit, 0, &mut limit));
        while let Some(&Front { block, steps, cells }) = self.trail.get(next)
            && steps < limit
        {
            let (block, steps, limit) = (block as usize, steps + 1, &mut limit);
            let inside = (cells & !EAST) << 1 | (cells & !WEST) >> 1 | cells << 8 | cells >> 8;
            self.enter(block, inside, steps, limit);
            if cells & RIM != 0 {
                self.enter(block + 1, (cells & EAST) >> 7, steps, limit);
                self.enter(block - 1, (cells & WEST) << 7, steps, limit);
                self.enter(block + stride, cells >> 56, steps, limit);
                self.enter(block - stride, cells << 56, steps, limit);
            }
            next += 1;
        }
        self.trail.iter().for_each(|front| self.blocks[front.block as usize].unseen |= front.cells);
        before.into_iter().for_each(|(block, open)| self.blocks[block].unseen = open);
    }

    /// Adds those `cells` of a block that are unseen to its front at `steps`. A goal among them
    /// lowers the `limit`.
    #[inline(always)]
    fn enter(&mut self, index: usize, cells: u64, steps: u32, limit: &mut u32) {
        let block = &mut self.blocks[index];
        let new = Front { block: index as u32, steps, cells: cells & block.unseen };
        if new.cells == 0 {
            return;
        }
        block.unseen ^= new.cells;
        if new.cells & block.goals != 0 {
            *limit = steps;
        }
        match self.trail.get_mut(block.front) {
            Some(front) if (front.block, front.steps) == (new.block, steps) => {
                front.cells |= new.cells
            }
            _ => {
                block.front = self.trail.len();
                self.trail.push(new);
            }
        }
    }
}
