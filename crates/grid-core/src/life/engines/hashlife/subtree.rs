//! One square of a quadtree: growing it, trimming it and finding its bounds.

use itertools::Itertools;

use super::interner::Id;
use super::store::{BLOCK_LEVEL, LEAF_LEVEL, NodeStore};
use crate::error::Error;
use crate::geometry::{Bounds, Point, check_coordinates, too_far};
use crate::life::engines::cells::CENTRE;

/// A square in a [`NodeStore`], 2^`level` cells wide.
#[derive(Clone, Copy)]
pub(super) struct Subtree {
    pub id: Id,
    pub level: u8,
}

impl Subtree {
    /// The quarters of a smaller root would be parts of blocks.
    pub const LOWEST_LEVEL: u8 = BLOCK_LEVEL + 1;

    /// The same cells in a square twice as wide.
    #[inline]
    pub fn doubled(self, store: &mut NodeStore) -> Self {
        let [nw, ne, sw, se] = store.quarters(self.id);
        let quarters = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        let quarters = quarters.map(|quarters| store.join(self.level, quarters));
        Self { id: store.join(self.level + 1, quarters), level: self.level + 1 }
    }

    /// The same cells in the smallest square. Fails if one of them is too far out.
    #[inline]
    pub fn trimmed(mut self, store: &mut NodeStore) -> Result<Self, Error> {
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
    #[inline]
    pub fn bounds(self, store: &NodeStore) -> Bounds {
        let [left, right, top, bottom] = [(1, false), (1, true), (2, false), (2, true)]
            .map(|(axis, last)| self.outermost(store, axis, last));
        let point =
            |x: i64, y: i64| Point::new(x.saturating_add(CENTRE.x), y.saturating_add(CENTRE.y));
        Bounds { min: point(left, top), max: point(right, bottom) }
    }

    /// The first or `last` live column or row, from the centre. `axis` is the bit of a quarter's
    /// index that says it is in the second half: 1 for columns, 2 for rows.
    #[inline]
    fn outermost(self, store: &NodeStore, axis: usize, last: bool) -> i64 {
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
