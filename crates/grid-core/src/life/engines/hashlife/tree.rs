//! A pattern as a quadtree.

use itertools::Itertools;

use super::store::{BLOCK_LEVEL, LEAF_LEVEL, Store};
use super::table::Id;
use super::totals::Totals;
use crate::error::Error;
use crate::geometry::{Bounds, Point};
use crate::life::engines::{CENTRE, Cells, check_coordinates, too_far};
use crate::run::Context;

/// A pattern as a quadtree that holds equal squares once, so it may be larger than any bitmap.
///
/// The root's south-east quarter starts at (0, 1). Make one with a
/// [`TreeBuilder`](crate::TreeBuilder), or get one from [`Universe::tree`](crate::Universe::tree).
#[derive(Clone)]
pub struct Tree {
    pub(super) store: Store,
    pub(super) root: Subtree,
}

/// A square in a [`Store`], 2^`level` cells wide.
#[derive(Clone, Copy)]
pub(super) struct Subtree {
    pub id: Id,
    pub level: u8,
}

impl Subtree {
    /// The quarters of a smaller root would be parts of blocks.
    pub const LOWEST_LEVEL: u8 = BLOCK_LEVEL + 1;

    /// The same cells in a square twice as wide.
    pub fn doubled(self, store: &mut Store) -> Self {
        let [nw, ne, sw, se] = store.quarters(self.id);
        let quarters = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        let quarters = quarters.map(|quarters| store.join(self.level, quarters));
        Self { id: store.join(self.level + 1, quarters), level: self.level + 1 }
    }

    /// The same cells in the smallest square. Fails if one of them is too far out.
    pub fn trimmed(mut self, store: &mut Store) -> Result<Self, Error> {
        while self.level > Self::LOWEST_LEVEL {
            let quarters = store.quarters(self.id);
            let only_inner = |(place, &quarter): (usize, &Id)| {
                let parts = store.quarters(quarter);
                (0..4).all(|part| part == 3 - place || parts[part] == 0)
            };
            if !quarters.iter().enumerate().all(only_inner) {
                break;
            }
            self = Self { id: store.middle(self.level - 1, quarters), level: self.level - 1 };
        }
        match self.level {
            ..64 => {}
            64 => check_coordinates(self.bounds(store))?,
            _ => return Err(too_far()),
        }
        Ok(self)
    }

    /// Needs a live cell, and a level of at most 64.
    fn bounds(self, store: &Store) -> Bounds {
        let [left, right, top, bottom] = [(1, false), (1, true), (2, false), (2, true)]
            .map(|(axis, last)| self.outermost(store, axis, last));
        let point =
            |x: i64, y: i64| Point::new(x.saturating_add(CENTRE.x), y.saturating_add(CENTRE.y));
        Bounds { min: point(left, top), max: point(right, bottom) }
    }

    /// The first or `last` live column or row, from the centre. `axis` is the bit of a quarter's
    /// index that says it is in the second half: 1 for columns, 2 for rows.
    fn outermost(self, store: &Store, axis: usize, last: bool) -> i64 {
        let mut position = -1_i64 << (self.level - 1);
        let mut squares = vec![self.id];
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |second: bool| {
                let quarters =
                    squares.iter().flat_map(|&id| store.quarters(id).into_iter().enumerate());
                let live = quarters.filter(|&(place, id)| id != 0 && (place & axis != 0) == second);
                live.map(|(_, id)| id).sorted_unstable().dedup().collect_vec()
            };
            let outer = half(last);
            let second = last != outer.is_empty();
            squares = if outer.is_empty() { half(!last) } else { outer };
            position = position.wrapping_add(i64::from(second) << level);
        }
        let mut lines = 0_u32;
        for (&id, y) in squares.iter().cartesian_product(0..32) {
            let row = store.leaf(id).row(y);
            lines |= if axis == 1 { row } else { u32::from(row != 0) << y };
        }
        position + i64::from(if last { lines.ilog2() } else { lines.trailing_zeros() })
    }
}

impl Tree {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        Totals::of_cells(&self.store).total(self.root)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        (self.root.id != 0).then(|| self.root.bounds(&self.store))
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
        let mut store = Store::new();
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

    pub(super) fn new(mut store: Store, root: Subtree) -> Result<Self, Error> {
        let root = root.trimmed(&mut store)?;
        Ok(Self { store, root })
    }

    /// How many 64×64 blocks have a live cell.
    pub(crate) fn live_blocks(&self) -> u128 {
        Totals::of_blocks(&self.store).total(self.root)
    }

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
fn arrange(squares: &[(Point, Id)], shift: i64) -> [Id; 4] {
    let mut quarters = [0; 4];
    for &(place, id) in squares {
        quarters[(((place.y + shift) & 1) * 2 + ((place.x + shift) & 1)) as usize] = id;
    }
    quarters
}
