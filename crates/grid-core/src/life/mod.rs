//! Birth and survival rules, with their kernels and engines.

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
