//! Birth and survival rules, with their kernels and engines.

mod counts;
mod engines;
mod kernels;
mod rule;

pub use engines::{Cells, Edges, Engine, Space, Square, Tree, TreeBuilder, Universe, Window};
pub use rule::Rule;
