//! The sink into which a puzzle puts its moves.
//!
//! It only writes them down. Any more work here would crowd the puzzle's own loops out of the
//! registers, and costs less in a loop of its own.

use super::labels::{Move, TOO_COSTLY};
use crate::geometry::Point;
use crate::grid::Extent;

/// Takes the moves from one cell and state; see [`Grid::states`](crate::Grid::states).
pub struct Moves<'a, S> {
    pub(super) extent: Extent,
    pub(super) list: &'a mut [Move<S>],
    /// The moves so far. If they are more than fit, the batch is expanded again with more room.
    pub(super) count: usize,
    pub(super) from: u32,
    pub(super) cost_so_far: u64,
    pub(super) has_bad_cost: bool,
}

impl<S> Moves<'_, S> {
    /// Allows a move to `point`, which arrives there in `state`. A move out of the grid is dropped.
    ///
    /// `cost` is any integer from 0 to 2^64 − 1. With another, a search for costs fails.
    #[inline(always)]
    pub fn to(&mut self, point: Point, state: S, cost: impl TryInto<u64>) {
        if self.extent.offset(point).is_some() {
            let cost = cost.try_into();
            self.has_bad_cost |= cost.is_err();
            self.offer(point, state, cost.unwrap_or(0), true);
        }
    }

    /// Whether a step is allowed is hard to predict, so each is written, and only then counted.
    #[inline(always)]
    pub(super) fn offer(&mut self, point: Point, state: S, cost: u64, is_allowed: bool) {
        match self.list.get_mut(self.count) {
            Some(slot) => {
                // For a small cost, the compiler drops the limit. With it, the sum cannot wrap.
                let total = self.cost_so_far.wrapping_add(cost.min(TOO_COSTLY));
                *slot =
                    Move { from: self.from, x: point.x as u32, y: point.y as u32, state, total };
            }
            None => std::hint::cold_path(),
        }
        self.count += usize::from(is_allowed);
    }
}

crate::debug::summarise!([S] Moves<'_, S>);
