//! The inner loops of the engines, compiled for one rule.

pub(super) mod block;
pub(super) mod compile;
pub(super) mod halves;
mod jump_table;
pub(super) mod kernel;
mod logic;
mod sweep;
