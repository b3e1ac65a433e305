//! Life-like automata: two states, and a rule that is a set of counts for birth and for survival.
//!
//! A [`Rule`] is only those counts. `kernels` compiles one into inner loops that step a piece of
//! a pattern, and `engines` store whole patterns and decide which pieces to step. `stencil` and
//! `in_place` run a rule on cells that are stored elsewhere: in a field, or in rows of integers.

mod counts;
mod engines;
mod in_place;
mod kernels;
mod rule;
mod stencil;
#[cfg(test)]
mod testing;

pub use engines::{Cells, Edges, Engine, Space, Square, Tree, TreeBuilder, Universe, Window};
pub use rule::Rule;
