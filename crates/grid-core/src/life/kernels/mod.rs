//! The inner loops of the engines. A kernel is the set of these loops for one rule.
//!
//! `logic` turns a rule into gates. `halves` and `block` are the two layouts that the gates run
//! on, and `kernel` puts the loops behind one trait, so that no engine is generic over the rule.

pub(super) mod block;
pub(super) mod compile;
pub(super) mod halves;
mod jump_table;
pub(super) mod kernel;
mod logic;
mod sweep;
