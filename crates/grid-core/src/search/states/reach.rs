//! Everything that can be reached from many starts, explored once for all of them.
//!
//! Most nodes have just one edge leading to them. The same starts and as many paths reach such a
//! node as reach its parent, so the two are one *vertex* of a much smaller graph.

use super::cell_counts::ComponentCells;
use super::digraph::Digraph;
use super::limits::no_goal;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;
use crate::search::engine::{NODE_LIMIT, PathTree};
use crate::search::places::distinct;

/// What the starts of a search can reach, from [`StateSearch::reach`](crate::StateSearch::reach).
///
/// It borrows nothing, so a [puzzle's](crate::puzzle!) `prepare` can give it to both parts.
#[derive(Clone, Debug)]
#[doc(alias = "SCC", alias = "Tarjan", alias = "reachable")]
pub struct Reachable {
    pub(super) extent: Extent,
    /// Each node's cell and vertex.
    pub(super) cells: Vec<u32>,
    vertices: Vec<u32>,
    graph: Digraph,
    /// Each start's vertex, or `None` outside the grid.
    starts: Vec<Option<u32>>,
    /// The vertex of each node that is a goal, or `None` if the search has no goals.
    goals: Option<Vec<u32>>,
}

impl Reachable {
    /// Each cell that any start reaches, once, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        distinct(self.extent, self.cells.iter().copied())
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
        let cells = ComponentCells::new(
            &self.graph,
            &self.vertices,
            &self.cells,
            self.extent.cell_count(),
            is_counted,
        );
        cells.count_per_start(&self.starts, context)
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
            // A vertex's first node is the one to which its edges lead.
            let first = self.vertices.iter().position(|&it| it == vertex);
            let place = first.map_or(String::new(), |first| place_of(self.cells[first]));
            Error::Invalid(format!("the paths have no number: moves can loop{place}"))
        })
    }

    /// From a search that has kept every move. Its nodes stand in for cells.
    pub(super) fn new(
        tree: PathTree,
        starts: &[Option<u32>],
        has_goals: bool,
        extent: Extent,
    ) -> Self {
        // Each node's parent is replaced by its vertex. Until then, the highest bit says that it
        // begins one: it is a start, or a second edge leads to it.
        let (mut cells, mut links) = (tree.trail.nodes, tree.parents);
        cells.truncate(tree.trail.listed);
        tree.ties.iter().for_each(|tie| links[tie.to as usize] |= NODE_LIMIT as u32);
        let (mut count, mut edges) = (0, Vec::with_capacity(2 * tree.ties.len()));
        let mut vertices = vec![0; cells.len()];
        for (&node, vertex) in cells.iter().zip(&mut vertices) {
            let link = links[node as usize] as usize;
            *vertex = links.get(link).copied().unwrap_or_else(|| {
                edges.extend(links.get(link - NODE_LIMIT).map(|&before| (before, count)));
                count += 1;
                count - 1
            });
            links[node as usize] = *vertex;
        }
        let vertex = |node: u32| links[node as usize];
        edges.extend(tree.ties.iter().map(|tie| (vertex(tie.from), vertex(tie.to))));
        let goals = has_goals.then(|| tree.goals.iter().map(|&goal| vertex(goal)).collect());
        let starts = starts.iter().map(|start| start.map(vertex)).collect();
        let graph = Digraph::new(count as usize, &edges);
        Self { extent, cells, vertices, graph, starts, goals }
    }
}
