//! The record of a depth-first search, which numbers the nodes in the order in which it finds them.
//!
//! A node's number is its *position*. Along a corridor or a beam, each node is found from the one
//! just before it, so that edge is not stored.

use super::graph::NONE;
use super::labels::NO_PARENT;

/// Every node and edge that a depth-first search has found.
pub struct Preorder {
    /// Each node's position, or `NONE`.
    pub positions: Vec<u32>,
    /// The cell at each position.
    pub cells: Vec<u32>,
    /// The edges to new nodes, except from the one before. A start's is from `NO_PARENT`.
    pub branches: Vec<(u32, u32)>,
    /// The edges to nodes that were already known.
    pub joins: Vec<(u32, u32)>,
    /// The positions at which paths end.
    pub goals: Vec<u32>,
    /// The node at the last position.
    pub last_node: u32,
}

impl Preorder {
    pub fn new(node_count: usize) -> Self {
        // A small table has room for more layers, so that it need not be copied.
        let mut positions = Vec::with_capacity((4 * node_count).min(1 << 20));
        positions.resize(node_count, NONE);
        let (cells, branches, joins, goals) = Default::default();
        Self { positions, cells, branches, joins, goals, last_node: NO_PARENT }
    }

    /// Records the edge from the position `from` to `node`. If that is new, it returns its position.
    #[inline(always)]
    pub fn visit(&mut self, from: u32, node: u32, cell: u32) -> Option<u32> {
        let (position, next) = (&mut self.positions[node as usize], self.cells.len() as u32);
        if *position != NONE {
            self.joins.push((from, *position));
            return None;
        }
        (*position, self.last_node) = (next, node);
        self.cells.push(cell);
        if from.wrapping_add(1) != next {
            self.branches.push((from, next));
        }
        Some(next)
    }

    /// The memory that this takes, with what will be needed to count cells or paths from it.
    pub fn bytes(&self) -> usize {
        48 * self.cells.len() + 104 * self.branches.len() + 32 * self.joins.len()
    }
}
