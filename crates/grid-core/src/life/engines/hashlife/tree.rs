//! A pattern as a quadtree.

use super::interner::Id;
use super::store::{BLOCK_LEVEL, NodeStore};
use super::subtree::Subtree;
use super::totals::Totals;
use crate::bits::outlined;
use crate::error::Error;
use crate::geometry::{Bounds, Point};
use crate::life::engines::cells::Cells;
use crate::run::Context;

/// A pattern as a quadtree that holds equal squares once, so it may be larger than any bitmap.
///
/// The root's south-east quarter starts at (0, 1). Make one with a
/// [`TreeBuilder`](crate::TreeBuilder), or get one from [`Universe::tree`](crate::Universe::tree).
#[derive(Clone)]
#[doc(alias = "quadtree", alias = "macrocell")]
pub struct Tree {
    pub(super) store: NodeStore,
    pub(super) root: Subtree,
}

impl Tree {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        Totals::of_cells(&self.store).total(self.root)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds> {
        outlined(|| (self.root.id != 0).then(|| self.root.bounds(&self.store)))
    }

    /// The live cells. Fails at once if they would not fit in the memory limit.
    pub fn to_cells(&self, context: &Context) -> Result<Cells, Error> {
        let blocks = usize::try_from(self.live_blocks()).unwrap_or(usize::MAX);
        context.check_memory(blocks.saturating_mul(Cells::BLOCK_BYTES))?;
        let mut cells = Cells::new();
        self.copy_blocks(
            self.root,
            Point::new(-1, -1) * (1 << (self.root.level - Subtree::LOWEST_LEVEL)),
            &mut cells,
        );
        Ok(cells)
    }

    pub(crate) fn from_cells(cells: &Cells, context: &Context) -> Result<Self, Error> {
        let mut store = NodeStore::new();
        let mut squares = Vec::new();
        for (place, block) in cells.live_blocks() {
            squares.push((place, store.add_block(block)));
            context.check_memory(store.bytes())?;
        }
        let mut level = Subtree::LOWEST_LEVEL;
        let central = |(place, _): &(Point, Id)| matches!((place.x, place.y), (-1..=0, -1..=0));
        while !squares.iter().all(central) {
            let parent = |(place, _): &(Point, Id)| Point::new(place.x >> 1, place.y >> 1);
            squares.sort_unstable_by_key(parent);
            let families = squares.chunk_by(|a, b| parent(a) == parent(b));
            squares = families
                .map(|four| (parent(&four[0]), store.join(level, arrange(four, 0))))
                .collect();
            context.check_memory(store.bytes())?;
            level += 1;
        }
        let root = Subtree { id: store.join(level, arrange(&squares, 1)), level };
        Self::new(store, root)
    }

    #[inline]
    pub(super) fn new(mut store: NodeStore, root: Subtree) -> Result<Self, Error> {
        let root = root.trimmed(&mut store)?;
        Ok(Self { store, root })
    }

    /// How many 64×64 blocks have a live cell.
    #[inline]
    pub(crate) fn live_blocks(&self) -> u128 {
        Totals::of_blocks(&self.store).total(self.root)
    }

    #[inline]
    fn copy_blocks(&self, Subtree { id, level }: Subtree, place: Point, cells: &mut Cells) {
        if level == BLOCK_LEVEL {
            *cells.block_mut(place) = self.store.block(id);
            return;
        }
        for (index, id) in (0..).zip(self.store.quarters(id)).filter(|(_, id)| *id != 0) {
            let offset = Point::new(index % 2, index / 2) * (1 << (level - 1 - BLOCK_LEVEL));
            self.copy_blocks(Subtree { id, level: level - 1 }, place + offset, cells);
        }
    }
}

/// Orders up to four neighbouring squares as quarters, by the parity of their place plus `shift`.
#[inline]
fn arrange(squares: &[(Point, Id)], shift: i64) -> [Id; 4] {
    let mut quarters = [0; 4];
    for &(place, id) in squares {
        quarters[(((place.y + shift) & 1) * 2 + ((place.x + shift) & 1)) as usize] = id;
    }
    quarters
}

crate::debug::summarise!([] Tree: population, bounds);
