//! All the cheapest paths from the starts to the goals.

use super::digraph::Digraph;
use super::found::Found;
use super::numbering::State;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;
use crate::search::places::distinct;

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
        distinct(self.extent, self.subgraph.nodes.iter().copied())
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
    pub fn new<S: State>(
        found: &mut Found<S>,
        held_bytes: usize,
        context: &Context,
    ) -> Result<Self, Error> {
        let (held_bytes, tree) = (held_bytes + found.bytes(), &mut found.tree);
        // A tie no longer counts if its node has got a better path since.
        let mut ties = std::mem::take(&mut tree.ties);
        ties.retain(|tie| Some(tie.total.into()) == tree.cost(tie.to));
        ties.sort_unstable_by_key(|tie| tie.to);

        // The labels make way for each node's vertex plus 1, or 0.
        let mut vertices = std::mem::take(&mut tree.labels);
        vertices.fill(0);
        let (mut nodes, goal_count) = (tree.goals.clone(), tree.goals.len() as u32);
        (1..).zip(&nodes).for_each(|(number, &goal)| vertices[goal as usize] = number);
        let (mut edges, mut starts, mut vertex) = (Vec::new(), Vec::new(), 0);
        while let Some(&node) = nodes.get(vertex as usize) {
            let mut add_edge = |from: u32| {
                if vertices[from as usize] == 0 {
                    nodes.push(from);
                    vertices[from as usize] = nodes.len() as u32;
                }
                edges.push((vertices[from as usize] - 1, vertex));
            };
            tree.parent(node).map_or_else(|| starts.push(vertex), &mut add_edge);
            let own_ties = ties[ties.partition_point(|tie| tie.to < node)..].iter();
            own_ties.take_while(|tie| tie.to == node).for_each(|tie| add_edge(tie.from));
            context.check_memory(held_bytes + size_of_val(&nodes[..]) + size_of_val(&edges[..]))?;
            vertex += 1;
        }
        let counting = COUNTING_BYTES.0 * nodes.len() + COUNTING_BYTES.1 * edges.len();
        let room_to_count = context.check_memory(held_bytes + counting);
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
