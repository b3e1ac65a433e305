//! Everything that can be reached from many starts, explored once for all of them.
//!
//! Most nodes have just one edge leading to them, from the node before them in preorder. The same
//! starts and as many paths reach them as reach that node, so a chain of them is one *vertex*.

use super::cell_counts::ComponentCells;
use super::digraph::Digraph;
use super::dijkstra::PathTree;
use super::graph::{NONE, StateGraph, distinct, no_goal};
use super::labels::NO_PARENT;
use super::preorder::Preorder;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;

/// What the starts of a search can reach, from [`StateSearch::reach`](crate::StateSearch::reach).
///
/// It borrows nothing, so a [puzzle's](crate::puzzle!) `prepare` can give it to both parts.
#[derive(Clone, Debug)]
#[doc(alias = "SCC", alias = "Tarjan", alias = "reachable")]
pub struct Reachable {
    extent: Extent,
    /// Each node's cell, in preorder, and where each vertex's nodes begin and end among them.
    cells: Vec<u32>,
    bounds: Vec<u32>,
    graph: Digraph,
    /// Each start's vertex, or `None` outside the grid.
    starts: Vec<Option<u32>>,
    /// The vertex of each node that is a goal, or `None` if the search has no goals.
    goals: Option<Vec<u32>>,
}

impl Reachable {
    /// Each cell that any start reaches, once, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        let cells = distinct(&self.cells, self.extent.cell_count());
        cells.into_iter().map(|cell| self.extent.point(cell))
    }

    /// For each start in order, how many cells it reaches for which `counts` holds, its own too.
    ///
    /// The starts share their work. States that all reach each other (a strongly connected
    /// component) are taken as one, and 64 starts at a time cost as much as one.
    pub fn cells_per_start(
        &self,
        counts: impl Fn(Point) -> bool,
        context: &Context,
    ) -> Result<Vec<usize>, Error> {
        let is_counted = |cell| counts(self.extent.point(cell));
        let cells = ComponentCells::new(&self.graph, &self.cells, &self.bounds, is_counted);
        cells.count_per_start(&self.starts, self.extent.cell_count(), context)
    }

    /// The number of paths from any start to any goal. A path ends at the first goal that it meets.
    ///
    /// It fails if moves can loop, if the number does not fit, or if the search has no goal.
    #[doc(alias = "count ways", alias = "DAG")]
    pub fn count_paths(&self) -> Result<u128, Error> {
        self.count_paths_or_name(&|cell| format!(" at {}", self.extent.point(cell)))
    }

    /// `place_of(cell)` ends the message about a loop.
    pub(super) fn count_paths_or_name(
        &self,
        place_of: &dyn Fn(u32) -> String,
    ) -> Result<u128, Error> {
        let goals = self.goals.as_ref().ok_or_else(no_goal)?;
        let mut starts: Vec<_> = self.starts.iter().flatten().copied().collect();
        starts.sort_unstable();
        starts.dedup();
        self.graph.count_paths(&starts, goals, &|vertex| {
            let place = place_of(self.cells[self.bounds[vertex as usize] as usize]);
            Error::Invalid(format!("the paths have no number: moves can loop{place}"))
        })
    }

    /// From a search that has kept every move. Each node counts as a cell of its own, in one row.
    pub(super) fn of_tree(
        tree: PathTree,
        graph: &dyn StateGraph,
        starts: Vec<Option<u32>>,
        has_goals: bool,
    ) -> Result<Self, Error> {
        let (labels, ties) = (&tree.labels.narrow, &tree.labels.ties);
        graph.check_memory(tree.labels.extra_bytes() + 96 * labels.len() + 16 * ties.len())?;
        let branches = labels.iter().map(|label| label.parent()).zip(0..);
        let edges = branches.chain(ties.iter().map(|tie| (tie.from, tie.to)));
        let graph =
            Digraph::new(labels.len(), &Vec::from_iter(edges.filter(|edge| edge.0 != NO_PARENT)));
        let (extent, count) = (Extent::new(labels.len().max(1), 1), labels.len() as u32);
        let (cells, bounds) = ((0..count).collect(), (0..=count).collect());
        Ok(Self { extent, cells, bounds, graph, starts, goals: has_goals.then_some(tree.goals) })
    }

    pub(super) fn new(
        preorder: Preorder,
        extent: Extent,
        starts: &[Option<u32>],
        has_goals: bool,
    ) -> Self {
        let Preorder { positions, cells, branches, joins, mut goals, .. } = preorder;
        // A vertex begins wherever a stored edge leads.
        let mut vertices = vec![0; cells.len()];
        branches.iter().chain(&joins).for_each(|&(_, to)| vertices[to as usize] = 1);
        let mut count = 0;
        for vertex in &mut vertices {
            count += *vertex;
            *vertex = count - 1;
        }
        let vertex = |position: u32| vertices.get(position as usize).copied().unwrap_or(NONE);
        let mut bounds = vec![cells.len() as u32; count as usize + 1];
        branches.iter().chain(&joins).for_each(|&(_, to)| bounds[vertex(to) as usize] = to);
        // A vertex that no branch leads to was found from the one before.
        let mut parents: Vec<_> = (0..count).map(|vertex| vertex.wrapping_sub(1)).collect();
        branches.iter().for_each(|&(from, to)| parents[vertex(to) as usize] = vertex(from));
        let joins = joins.iter().map(|&(from, to)| (vertex(from), vertex(to)));
        let mut edges: Vec<_> = parents.iter().copied().zip(0..).chain(joins).collect();
        edges.retain(|&(from, _)| from != NONE);
        goals.iter_mut().for_each(|goal| *goal = vertex(*goal));
        let start_vertex = |start: &Option<u32>| start.map(|node| vertex(positions[node as usize]));
        let starts = starts.iter().map(start_vertex).collect();
        let graph = Digraph::in_order(postorder(&parents), &edges)
            .unwrap_or_else(|| Digraph::new(count as usize, &edges));
        Self { extent, cells, bounds, graph, starts, goals: has_goals.then_some(goals) }
    }
}

/// Each vertex's place in the postorder of a depth-first search, from its parent in preorder. If the
/// graph has no cycle, every edge leads to an earlier place.
fn postorder(parents: &[u32]) -> Vec<u32> {
    // One more entry stands for the parent of the starts.
    let count = parents.len();
    let (mut descendants, mut depths) = (vec![0_u32; count + 1], vec![0; count + 1]);
    for (vertex, &parent) in parents.iter().enumerate().rev() {
        descendants[count.min(parent as usize)] += descendants[vertex] + 1;
    }
    let place = |(vertex, &parent): (usize, &u32)| {
        depths[vertex] = depths[count.min(parent as usize)] + 1;
        vertex as u32 + descendants[vertex] + 1 - depths[vertex]
    };
    parents.iter().enumerate().map(place).collect()
}
