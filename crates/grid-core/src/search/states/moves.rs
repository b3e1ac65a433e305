//! The sink for the moves of a search on a grid, and the loop that calls its rule.

use super::numbering::{Numbering, State};
use super::target::Target;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::search::engine::{Frontier, PathTree};

/// Takes the moves from one cell and state; see [`Grid::states`](crate::Grid::states).
pub struct Moves<'a, S> {
    extent: Extent,
    frontier: Frontier<'a>,
    numbering: &'a mut Numbering<S>,
    /// [`Numbering::node`], which `to` cannot name, since it takes any `S`. The compiler sees
    /// that this never changes, and inlines it.
    node: fn(&mut Numbering<S>, u32, &S) -> u32,
}

impl<S> Moves<'_, S> {
    /// Allows a move to `point`, which arrives there in `state`. A move out of the grid is dropped.
    ///
    /// `cost` is any integer from 0 to 2^64 − 1. With another, a search for costs fails.
    #[inline(always)]
    pub fn to(&mut self, point: Point, state: S, cost: impl TryInto<u64>) {
        if let Some(cell) = self.extent.offset(point) {
            let (to, cost) = ((self.node)(self.numbering, cell, &state), self.frontier.price(cost));
            self.frontier.relax(self.frontier.from, to, cost);
        }
    }
}

/// Expands a batch. It is the one place that calls `rule`, so the compiler inlines that.
#[inline(always)]
pub fn expand<S: State>(
    rule: &impl Fn(Point, S, &mut Moves<S>),
    numbering: &mut Numbering<S>,
    tree: &mut PathTree,
    target: &Target<S>,
) {
    let (extent, frontier) = (numbering.extent, Frontier::new(tree));
    let has_goals = target.has_goals();
    let mut moves = Moves { extent, frontier, numbering, node: Numbering::node };
    while let Some(node) = moves.frontier.pop() {
        let (cell, state) = moves.numbering.resolve(node);
        if has_goals && target.is_goal(cell, extent, state) {
            moves.frontier.tree.arrive(node);
        } else {
            rule(extent.point(cell), state.clone(), &mut moves);
        }
    }
}

crate::debug::summarise!([S] Moves<'_, S>);
