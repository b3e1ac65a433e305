//! All the cheapest paths from the starts to the goals.

use super::digraph::Digraph;
use super::dijkstra::PathTree;
use super::graph::{NONE, StateGraph, distinct};
use super::labels::{Label, NO_PARENT};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;

/// All the cheapest paths of a search, from [`StateSearch::best_paths`](crate::StateSearch::best_paths).
///
/// It borrows nothing, so both parts of a puzzle can have it through a [`Shared`](crate::Shared).
#[derive(Clone, Debug)]
pub struct BestPaths<S> {
    pub(super) path: Vec<(Point, S)>,
    pub(super) subgraph: BestSubgraph,
}

impl<S> BestPaths<S> {
    /// What each of the paths costs.
    pub fn cost(&self) -> u64 {
        self.subgraph.cost
    }

    /// One of the paths, with its start and its goal.
    pub fn path(&self) -> &[(Point, S)] {
        &self.path
    }

    /// Each cell at which any of the paths stands, once, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        self.subgraph.distinct_cells().into_iter().map(|cell| self.subgraph.extent.point(cell))
    }

    /// The number of the paths. It fails where moves of no cost form a loop on one of them, or
    /// the number does not fit.
    pub fn count(&self) -> Result<u128, Error> {
        self.subgraph.count_paths()
    }
}

/// The nodes and edges that lie on a best path. Its vertices are numbered from the goals backwards.
#[derive(Clone, Debug)]
pub struct BestSubgraph {
    cost: u64,
    extent: Extent,
    /// Each vertex's cell.
    cells: Vec<u32>,
    edges: Vec<(u32, u32)>,
    starts: Vec<u32>,
    goal_count: u32,
}

impl BestSubgraph {
    /// Walks back from the goals, along each node's edge from its parent and the ties with it.
    pub fn new(tree: PathTree, graph: &dyn StateGraph, extent: Extent) -> Option<Self> {
        let PathTree { labels, best, goals } = tree;
        let ties = &labels.ties;
        // The ties are chained by their target, as in a hash table, which is quicker than sorting.
        let slots = ties.len().next_power_of_two();
        let (mut first_ties, mut next_ties) = (vec![NONE; slots], Vec::with_capacity(ties.len()));
        for (index, tie) in ties.iter().enumerate() {
            let first = &mut first_ties[tie.to as usize & (slots - 1)];
            next_ties.push(*first);
            if tie.total == labels.cost(tie.to) {
                *first = index as u32;
            }
        }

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
            let mut index = first_ties[node as usize & (slots - 1)] as usize;
            while let Some(tie) = ties.get(index) {
                if tie.to == node {
                    add_edge(tie.from);
                }
                index = next_ties[index] as usize;
            }
            vertex += 1;
        }
        graph.to_cells(&mut nodes);
        Some(Self { cost: best?, extent, cells: nodes, edges, starts, goal_count })
    }

    fn distinct_cells(&self) -> Vec<u32> {
        distinct(&self.cells, self.extent.cell_count())
    }

    fn count_paths(&self) -> Result<u128, Error> {
        let looping = |vertex: u32| {
            let point = self.extent.point(self.cells[vertex as usize]);
            Error::Invalid(format!("the best paths have no number: free moves loop at {point}"))
        };
        let goals: Vec<_> = (0..self.goal_count).collect();
        Digraph::new(self.cells.len(), &self.edges).count_paths(&self.starts, &goals, &looping)
    }
}
