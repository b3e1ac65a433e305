//! The one loop that calls a puzzle's rule. Having no other lets the compiler inline the rule.

use super::graph::{NONE, Visit};
use super::labels::{Labels, Move};
use super::moves::Moves;
use super::numbering::{Numbering, State};
use super::preorder::Preorder;
use super::target::Target;
use crate::error::Error;
use crate::geometry::Point;

/// The cost and the cells of a best path, if there is one.
pub type CellPath = Option<(u128, Vec<Point>)>;

/// The moves of a search, without the type of the puzzle's closure.
pub trait MoveRule<S> {
    /// Calls [`Batch::fill`] with the closure.
    fn fill(&self, batch: Batch<S>, list: &mut [Move<S>]) -> Option<usize>;

    /// Relaxes the moves as they come, and gives the number of nodes and of moves. A rule that only
    /// lists its moves gives `None`.
    fn relax(&self, _: Relaxation<S>) -> Option<Result<(usize, usize), Error>> {
        None
    }

    /// Finds the cheapest goal from the starts by a search over cells, if the state is just the
    /// cell. That is several times as fast. It gives the path only if it `wants_path`, and how many
    /// cells it settled.
    fn search_cells(
        &self,
        _: &[(Point, S)],
        _: &Target<S>,
        _wants_path: bool,
    ) -> Option<(CellPath, u64)> {
        None
    }
}

/// Nodes whose moves are to be relaxed, with all that is needed to do so.
pub struct Relaxation<'a, S> {
    pub numbering: &'a mut Numbering<S>,
    pub labels: &'a mut Labels,
    pub target: &'a Target<'a, S>,
    pub visits: &'a [Visit],
    pub goals: &'a mut Vec<u32>,
    /// After the visits, nodes that have improved and cost less than this may follow.
    pub go_on_below: u64,
}

/// The nodes to expand, with all that is needed to do so.
pub struct Batch<'a, S> {
    pub numbering: &'a mut Numbering<S>,
    pub target: &'a Target<'a, S>,
    pub visits: &'a [Visit],
    /// Takes the names of the nodes that are goals.
    pub goals: &'a mut Vec<u32>,
    /// How many moves the list already holds.
    pub count: usize,
    /// A depth-first search to go on with after the visits, and the position at which it pauses.
    /// The list is its stack.
    pub depth_first: Option<(&'a mut Preorder, usize)>,
}

impl<S: State> Batch<'_, S> {
    /// Has `rule(point, state, moves)` list the moves of each node that is no goal. Returns
    /// the length of the list, which may be more than fits, or `None` if a cost is out of range.
    #[inline(always)]
    pub fn fill(
        self,
        list: &mut [Move<S>],
        rule: impl Fn(Point, S, &mut Moves<S>),
    ) -> Option<usize> {
        let Self { numbering, target, visits, goals, count, mut depth_first } = self;
        let (extent, has_goals) = (numbering.extent, target.has_goals());
        let mut moves = Moves { extent, list, count, from: 0, cost_so_far: 0, has_bad_cost: false };
        let mut visits = visits.iter();
        loop {
            let (cell, point, state) = if let Some(visit) = visits.next() {
                (moves.from, moves.cost_so_far) = (visit.name, visit.cost);
                let (cell, state) = numbering.resolve(visit.node);
                (cell, extent.point(cell), state)
            } else if let Some((preorder, stop)) = &mut depth_first
                && preorder.cells.len() < *stop
                && let Some(&Move { from, x, y, ref state, .. }) =
                    moves.list.get(moves.count.wrapping_sub(1))
            {
                moves.count = moves.count.wrapping_sub(1);
                let cell = extent.cell(x, y);
                let cached = numbering.cache()(cell, state);
                let node = cached.unwrap_or_else(|| register(numbering, preorder, cell, state));
                let Some(position) = preorder.visit(from, node, cell) else { continue };
                moves.from = position;
                (cell, Point::new(x.into(), y.into()), state)
            } else {
                // A depth-first search has no use for the costs.
                return (!moves.has_bad_cost || depth_first.is_some()).then_some(moves.count);
            };
            if has_goals && target.is_goal(cell, extent, state) {
                goals.push(moves.from);
            } else {
                rule(point, state.clone(), &mut moves);
            }
        }
    }
}

#[cold]
#[inline(never)]
fn register<S: State>(
    numbering: &mut Numbering<S>,
    preorder: &mut Preorder,
    cell: u32,
    state: &S,
) -> u32 {
    let node = numbering.node(cell, state);
    preorder.positions.resize(numbering.node_count(), NONE);
    node
}
