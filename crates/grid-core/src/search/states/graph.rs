//! The interface between a puzzle's moves and the algorithms that search them.

use super::labels::Labels;
use crate::error::Error;
use crate::grid::SetBits;

/// No node has this number.
pub const NONE: u32 = u32::MAX;
/// The work of expanding a node, in the meter's units.
pub const NODE_WORK: u64 = 32;
/// The most nodes to expand between two checks of the budget and the memory.
pub const BATCH: usize = 128;

/// A node whose moves are wanted, and the cost to which each move's cost is added.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub node: u32,
    /// What the search calls the node. Its moves are said to come from this number.
    pub name: u32,
    pub cost: u64,
}

/// What came of expanding a batch of nodes.
pub struct Expanded<'a> {
    /// The nodes of the batch that are goals. A path ends at a goal, so these have no moves.
    pub goals: &'a [u32],
    /// Whether all nodes so far lie in flat arrays, and so are few.
    pub is_flat: bool,
}

/// A puzzle's moves as a graph that is discovered during the search.
pub trait StateGraph {
    /// Relaxes every move from `visits` in `labels`, and counts the work against the budget. The
    /// caller holds `held_bytes`, which count towards the memory limit.
    ///
    /// It may go on to expand nodes that it has improved, if they cost less than `go_on_below`.
    fn expand(
        &mut self,
        visits: &[Visit],
        labels: &mut Labels,
        held_bytes: usize,
        go_on_below: u64,
    ) -> Result<Expanded<'_>, Error>;

    /// Fails if the nodes so far, with `held_bytes` beside them, are past the memory limit.
    fn check_memory(&self, held_bytes: usize) -> Result<(), Error>;

    /// Whether the puzzle has given an [`estimate`](Self::estimate).
    fn has_estimate(&self) -> bool;

    /// A lower bound on the cost from `node` to a goal.
    fn estimate(&self, node: u32) -> u64;
}

pub fn bad_cost() -> Error {
    Error::Invalid("the cost of a move must be from 0 to 2^64 − 1".into())
}

pub fn cost_past_limit() -> Error {
    Error::limit("the cost of a best path", "2^62")
}

/// Each of `cells` once, in reading order.
pub fn distinct(cells: &[u32], cell_count: usize) -> Vec<u32> {
    let mut words = vec![0_u64; cell_count.div_ceil(64)];
    cells.iter().for_each(|&cell| words[cell as usize / 64] |= 1 << (cell % 64));
    SetBits::new(words.into_iter()).collect()
}

pub fn no_goal() -> Error {
    Error::Invalid("the search has no goal: give it one with `to` or `until`".into())
}
