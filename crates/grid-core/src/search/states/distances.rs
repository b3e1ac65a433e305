//! The least cost of every cell and state that a search has reached.

use super::numbering::{Numbering, State};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::search::engine::PathTree;

/// The least cost of each cell and state, from [`StateSearch::distances`](crate::StateSearch::distances).
pub struct Distances<S> {
    pub(super) numbering: Numbering<S>,
    /// None of its final costs passes the limit on costs.
    pub(super) tree: PathTree,
}

impl<S: State> Distances<S> {
    /// The least cost of being at `point` in `state`, or `None` if that was not reached.
    pub fn get(&self, point: Point, state: S) -> Option<u64> {
        let node = self.numbering.find(self.numbering.extent.offset(point)?, &state)?;
        self.cost(node)
    }

    /// Each cell's least cost in any state, or `None` if it was not reached.
    pub fn cells(&self) -> Grid<Option<u64>> {
        let extent = self.numbering.extent;
        let mut least = extent.grid(vec![None::<u64>; extent.cell_count()]);
        for (point, _, cost) in self.iter() {
            least[point] = Some(least[point].map_or(cost, |other| other.min(cost)));
        }
        least
    }

    /// Every cell and state that was reached, with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &S, u64)> {
        (0..self.numbering.node_count() as u32).filter_map(|node| {
            let cost = self.cost(node)?;
            let (cell, state) = self.numbering.resolve(node);
            Some((self.numbering.extent.point(cell), state, cost))
        })
    }

    pub(super) fn cost(&self, node: u32) -> Option<u64> {
        self.tree.final_cost(node).map(|cost| cost as u64)
    }
}

crate::debug::summarise!([S] Distances<S>);
