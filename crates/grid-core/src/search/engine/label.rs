//! A node's cost and its *mark*, which is set while the node waits to be expanded.
//!
//! A label counts down from [`START`] by twice the cost, and has the mark in its lowest bit. So a
//! better path has a higher label, and fresh memory of zeros stands for nodes that no path has
//! reached. A search then pays only for the pages that it touches.

pub const START: u32 = u32::MAX - 1;
pub const MARK: u32 = 1;
/// The label of every cost that is too large for one of its own.
pub const WIDE: u32 = 2;
pub const UNREACHED: u32 = 0;

/// The unmarked label of a path that costs `cost` more than one with the unmarked `label`. It is
/// meaningful only if it is above [`WIDE`].
#[inline(always)]
pub fn after(label: u32, cost: u64) -> i64 {
    i64::from(label) - 2 * cost.min(1 << 32) as i64
}

/// The unmarked label of `cost`.
#[inline]
pub fn of(cost: u128) -> u32 {
    after(START, cost.try_into().unwrap_or(u64::MAX)).max(WIDE.into()) as u32
}

/// The cost of a label that is not [`WIDE`].
#[inline(always)]
pub fn cost(label: u32) -> u32 {
    !label / 2
}
