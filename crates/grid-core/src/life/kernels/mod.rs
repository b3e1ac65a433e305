//! The inner loops of the engines, compiled for one rule.

pub(super) mod block;
pub(super) mod halves;
mod jump_table;
pub(super) mod kernel;
pub(super) mod logic;
mod sweep;
