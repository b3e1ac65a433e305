//! The limits of a search over states, and its errors.

use crate::error::Error;

/// The most that a best path may cost.
pub const COST_LIMIT: u64 = 1 << 62;
/// The work of expanding a node, in the meter's units.
pub const NODE_WORK: u64 = 32;
/// A node with more moves than this counts as several.
pub const MOVES_PER_NODE: usize = 16;
/// The bytes that counting cells or paths takes for each node, and for each start or second edge.
pub const REACH_BYTES: (usize, usize) = (32, 168);

pub fn cost_past_limit() -> Error {
    Error::limit("the cost of a best path", "2^62")
}

pub fn no_goal() -> Error {
    Error::Invalid("the search has no goal: give it one with `to` or `until`".into())
}
