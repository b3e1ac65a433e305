//! All the cheapest paths from the starts to the goals.

use super::digraph::Digraph;
use super::dijkstra::PathTree;
use super::graph::{StateGraph, distinct};
use super::labels::{Label, NO_PARENT};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;

/// The bytes for each vertex and for each edge of a subgraph whose paths are being counted.
const COUNTING_BYTES: (usize, usize) = (72, 16);

/// All the cheapest paths of a search, from [`StateSearch::best_paths`](crate::StateSearch::best_paths).
///
/// It borrows nothing, so a [puzzle's](crate::puzzle!) `prepare` can give it to both parts.
#[derive(Clone, Debug)]
pub struct BestPaths<S> {
    pub(super) cost: u64,
    pub(super) path: Vec<(Point, S)>,
    pub(super) extent: Extent,
    /// Its nodes have been replaced by their cells.
    pub(super) subgraph: BestSubgraph,
}

impl<S> BestPaths<S> {
    /// What each of the paths costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// One of the paths, with its start and its goal.
    pub fn path(&self) -> &[(Point, S)] {
        &self.path
    }

    /// Each cell at which any of the paths stands, once, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        let cells = distinct(&self.subgraph.nodes, self.extent.cell_count());
        cells.into_iter().map(|cell| self.extent.point(cell))
    }

    /// The number of the paths. It fails where moves of no cost form a loop on one of them, the
    /// number does not fit, or counting would pass the search's memory limit.
    pub fn count(&self) -> Result<u128, Error> {
        self.subgraph.count_paths(&|cell| format!(" at {}", self.extent.point(cell)))
    }
}

/// The nodes and edges that lie on a best path. Its vertices are numbered from the goals backwards.
#[derive(Clone, Debug)]
pub struct BestSubgraph {
    /// Each vertex's node.
    pub nodes: Vec<u32>,
    edges: Vec<(u32, u32)>,
    starts: Vec<u32>,
    goal_count: u32,
    /// Whether the search's memory limit also covers counting the paths.
    room_to_count: Result<(), Error>,
}

impl BestSubgraph {
    /// Walks back from the goals, along each node's edge from its parent and the ties with it.
    /// The caller holds `held_bytes`, which count towards the memory limit.
    pub fn new(tree: PathTree, graph: &dyn StateGraph, held_bytes: usize) -> Result<Self, Error> {
        let PathTree { mut labels, goals, .. } = tree;
        let held_bytes = held_bytes + labels.extra_bytes();
        // A tie no longer counts if its node has got a better path since.
        let mut ties = std::mem::take(&mut labels.ties);
        ties.retain(|tie| tie.total == labels.cost(tie.to));
        ties.sort_unstable_by_key(|tie| tie.to);

        // A node on a best path has been expanded, so its label is unmarked. From here on, a mark
        // says that the label holds the node's vertex in place of its cost.
        let (mut labels, goal_count) = (labels.narrow, goals.len() as u32);
        let number = |nodes: &mut Vec<_>, label: &mut Label, node| {
            *label = Label::marked(nodes.len() as u32, label.parent());
            nodes.push(node);
        };
        let mut nodes = Vec::new();
        goals.iter().for_each(|&goal| number(&mut nodes, &mut labels[goal as usize], goal));
        let (mut edges, mut starts, mut vertex) = (Vec::new(), Vec::new(), 0);
        while let Some(&node) = nodes.get(vertex as usize) {
            let parent = labels[node as usize].parent();
            let mut add_edge = |from: u32| {
                let label = &mut labels[from as usize];
                if !label.is_marked() {
                    number(&mut nodes, label, from);
                }
                edges.push((label.cost, vertex));
            };
            match parent {
                NO_PARENT => starts.push(vertex),
                parent => add_edge(parent),
            }
            let own_ties = ties[ties.partition_point(|tie| tie.to < node)..].iter();
            own_ties.take_while(|tie| tie.to == node).for_each(|tie| add_edge(tie.from));
            graph.check_memory(held_bytes + size_of_val(&nodes[..]) + size_of_val(&edges[..]))?;
            vertex += 1;
        }
        let counting = COUNTING_BYTES.0 * nodes.len() + COUNTING_BYTES.1 * edges.len();
        let room_to_count = graph.check_memory(held_bytes + counting);
        Ok(Self { nodes, edges, starts, goal_count, room_to_count })
    }

    /// `place_of(node)` ends the message about a loop.
    pub fn count_paths(&self, place_of: &dyn Fn(u32) -> String) -> Result<u128, Error> {
        self.room_to_count.clone()?;
        let looping = |vertex: u32| {
            let place = place_of(self.nodes[vertex as usize]);
            Error::Invalid(format!("the best paths have no number: free moves loop{place}"))
        };
        let goals: Vec<_> = (0..self.goal_count).collect();
        Digraph::new(self.nodes.len(), &self.edges).count_paths(&self.starts, &goals, &looping)
    }
}
