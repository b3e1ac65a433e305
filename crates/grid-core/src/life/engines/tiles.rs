//! The tiled engine: steps only those 64×64 tiles of the plane in which something happens.
//!
//! Two generations are kept, and each step overwrites the older one. If that changed nothing in a
//! tile or near it, the tile repeats every two generations and its next state is already there. It
//! then sleeps, that is, it is not stepped; so still lifes and blinkers cost nothing. A change
//! travels only one cell a generation, so tiles are woken once in a round of eight generations.
//! Where half a tile fills the processor's vectors, each half sleeps by itself.

use fearless_simd::Level;
use rayon_core::ThreadPool;

use super::cells::{Cells, is_within_limit, push_block};
use crate::bits;
use crate::error::Error;
use crate::geometry::Point;
use crate::life::kernels::block::{Block, Reached};
use crate::life::kernels::kernel::{Generation, Kernel, Links, Share};
use crate::run::{Context, Meter};

/// As many generations as [`Block::reach_of_changes`] looks ahead.
const ROUND: u64 = 8;
/// The work of a round apart from its tiles, and of one tile's generation.
const ROUND_COST: u64 = 400;
pub(super) const TILE_COST: u64 = 20;
/// A tile's memory: its block in [`Cells`], the other generation and its links.
pub(super) const TILE_BYTES: usize = Cells::BLOCK_BYTES + 700;
/// The awake tiles from which threads save more than they cost.
const THREADED_TILES: usize = 1024;
/// The parts that a generation is cut into for each thread, so that a fast one can take more.
const SHARES: usize = 4;
/// A change that reaches only the middle one of the 3×3 tiles around it.
const ONLY_ITSELF: Reached = Reached { upper: 1 << 4, lower: 1 << 4 };

/// The tiled engine. A tile is known by its block's index in `cells`, which also indexes its links
/// and its other generation.
#[derive(Clone, Default)]
pub(super) struct Tiles {
    pub cells: Cells,
    /// The generation before. Like the fields below, it is empty until the first step.
    previous: Vec<Block>,
    links: Vec<Links>,
    /// The tiles that the present round steps, in order.
    pub awake: Vec<u32>,
    /// Which neighbours each awake tile's last change can reach.
    changes: Vec<Reached>,
    /// For each tile, which of [`Block::UPPER`] and [`Block::LOWER`] are awake.
    awake_halves: Vec<u8>,
    /// The indices of removed tiles, to be used again.
    free: Vec<u32>,
    /// Whether any tile has reached past the limit on coordinates, so that cells must be checked.
    near_limit: bool,
}

impl Tiles {
    pub fn new(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.cells.index.len()
    }

    /// The work of one generation, as things stand.
    pub fn step_cost(&self) -> u64 {
        TILE_COST
            * if self.previous.is_empty() { self.len() } else { self.awake.len() }.max(1) as u64
    }

    /// Runs a round, or all that remains if every tile is asleep. A failure leaves the cells whole.
    pub fn run_round(&mut self, kernel: &dyn Kernel, meter: &mut Meter) -> Result<(), Error> {
        let (context, remaining) = (meter.context, meter.remaining());
        if self.previous.is_empty() {
            self.start(context)?;
        }
        self.wake(context)?;
        if self.awake.is_empty() {
            meter.set_remaining(0);
            if remaining % 2 == 1 {
                std::mem::swap(&mut self.cells.blocks, &mut self.previous);
            }
            return Ok(());
        }
        let generations = if self.near_limit { 1 } else { ROUND.min(remaining) };
        let level = bits::level();
        match self.pool(context) {
            None => self.step(kernel, level, generations, 1),
            Some(pool) => pool.install(|| {
                self.step(kernel, level, generations, SHARES * pool.current_num_threads())
            }),
        }
        if self.near_limit {
            self.undo_step_past_limit()?;
        }
        meter.set_remaining(remaining - generations);
        meter.spend(ROUND_COST + generations * self.step_cost())
    }

    /// Fails, and goes back one generation, if that took a cell too far from the origin.
    #[cold]
    fn undo_step_past_limit(&mut self) -> Result<(), Error> {
        let checked = self.awake.iter().try_for_each(|&tile| self.cells.check_block(tile as usize));
        if checked.is_err() {
            std::mem::swap(&mut self.cells.blocks, &mut self.previous);
            // The same tiles stay awake, so another try takes the same step and fails again.
            self.changes.fill(ONLY_ITSELF);
        }
        checked
    }

    /// The threads to use, if there is enough work for them.
    pub fn pool<'a>(&self, context: &'a Context) -> Option<&'a ThreadPool> {
        (self.awake.len() >= THREADED_TILES).then(|| context.pool()).flatten()
    }

    /// Links the tiles, and has every live cell count as a change.
    fn start(&mut self, context: &Context) -> Result<(), Error> {
        let count = self.cells.blocks.len();
        context.check_memory(count * TILE_BYTES)?;
        self.previous.reserve_exact(self.cells.blocks.capacity());
        self.previous.extend_from_slice(&self.cells.blocks);
        self.links = self.cells.places.iter().map(|&place| self.find_around(place)).collect();
        self.awake = (1..count as u32).collect();
        self.awake_halves = vec![0; count];
        self.near_limit = !self.cells.places.iter().all(|&place| is_within_limit(place));
        let live = self.cells.blocks[1..].iter();
        self.changes = live.map(|block| block.reach_of_changes(&Block::EMPTY)).collect();
        Ok(())
    }

    fn step(&mut self, kernel: &dyn Kernel, level: Level, generations: u64, shares: usize) {
        self.changes.resize(self.awake.len(), Reached::default());
        for left in (0..generations).rev() {
            let Self { cells, previous, links, awake, awake_halves, changes, .. } = self;
            let from = Generation { blocks: &cells.blocks, links, awake_halves };
            let changes = if left == 0 { &mut changes[..] } else { &mut [] };
            if shares == 1 {
                kernel.step_tiles(level, from, Share { awake, first: 0, to: previous, changes });
            } else {
                // `awake` is sorted, so each share of it writes to its own part of the blocks.
                let (mut blocks, mut first, mut changes) = (&mut previous[..], 0, changes);
                rayon_core::scope(|scope| {
                    for awake in awake.chunks(awake.len().div_ceil(shares)) {
                        let end = awake[awake.len() - 1] as usize + 1;
                        let to = blocks.split_off_mut(..end - first).unwrap_or_default();
                        let changes = changes.split_off_mut(..awake.len()).unwrap_or_default();
                        let share = Share { awake, first, to, changes };
                        scope.spawn(move |_| kernel.step_tiles(level, from, share));
                        first = end;
                    }
                });
            }
            std::mem::swap(&mut self.cells.blocks, &mut self.previous);
        }
    }

    /// Replaces `awake` by the tiles that `changes` can reach, and drops those left empty.
    fn wake(&mut self, context: &Context) -> Result<(), Error> {
        self.awake.iter().for_each(|&tile| self.awake_halves[tile as usize] = 0);
        let mut awake = Vec::with_capacity(self.awake.len() + 8);
        if let Err(error) = self.collect_reached(&mut awake, context) {
            awake.iter().for_each(|&tile| self.awake_halves[tile as usize] = 0);
            return Err(error);
        }
        awake.sort_unstable();
        for tile in std::mem::replace(&mut self.awake, awake) {
            let empty = |blocks: &[Block]| blocks[tile as usize] == Block::EMPTY;
            if self.awake_halves[tile as usize] == 0
                && empty(&self.cells.blocks)
                && empty(&self.previous)
            {
                self.remove(tile);
            }
        }
        Ok(())
    }

    fn collect_reached(&mut self, awake: &mut Vec<u32>, context: &Context) -> Result<(), Error> {
        for position in 0..self.awake.len() {
            let (tile, reached) = (self.awake[position] as usize, self.changes[position]);
            let mut reach = reached.upper | reached.lower;
            while reach != 0 {
                let direction = reach.trailing_zeros() as usize;
                reach &= reach - 1;
                let near = match self.links[tile][direction] {
                    0 => self.add(self.cells.places[tile] + offset(direction), context)?,
                    near => near,
                };
                let halves = &mut self.awake_halves[near as usize];
                if *halves == 0 {
                    awake.push(near);
                }
                *halves |= reached.halves(direction);
            }
        }
        Ok(())
    }

    fn add(&mut self, place: Point, context: &Context) -> Result<u32, Error> {
        let tile = match self.free.pop() {
            Some(tile) => tile,
            None => {
                context.check_memory((self.links.len() + 1) * TILE_BYTES)?;
                push_block(&mut self.previous);
                self.links.push(Links::default());
                self.awake_halves.push(0);
                self.cells.push(place)
            }
        };
        self.near_limit |= !is_within_limit(place);
        self.cells.places[tile as usize] = place;
        self.cells.index.insert(place, tile);
        self.links[tile as usize] = self.find_around(place);
        self.link_neighbours(tile, tile);
        Ok(tile)
    }

    fn remove(&mut self, tile: u32) {
        self.cells.unindex(tile);
        self.link_neighbours(tile, 0);
        self.free.push(tile);
    }

    /// Sets the neighbours' links to `tile`. Where one is missing, this writes to the links of the
    /// empty tile 0, which are never read.
    fn link_neighbours(&mut self, tile: u32, link: u32) {
        for (direction, near) in self.links[tile as usize].into_iter().enumerate() {
            self.links[near as usize][8 - direction] = link;
        }
    }

    fn find_around(&self, place: Point) -> Links {
        std::array::from_fn(|direction| self.cells.find(place + offset(direction)))
    }
}

fn offset(direction: usize) -> Point {
    Point::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}
