#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod bits;
mod context;
mod counters;
pub mod cycle;
mod engines;
mod error;
pub mod field;
mod film;
mod geometry;
mod grid;
mod paths;
mod puzzle;
mod regions;
mod rule;
mod sealed;
#[cfg(test)]
mod testing;
pub mod text;

pub use bits::{Bitmap, vectorised};
pub use context::{Context, Meter};
pub use counters::{CounterGrid, CounterRule, Counters, Mask};
pub use engines::{Cells, Edges, Engine, Space, Square, Tree, TreeBuilder, Universe, Window};
pub use error::Error;
pub use field::{Beyond, Count, Field, Near, Stencil, Table, Word};
pub use film::{Film, Lattice, Paint, Picture};
pub use geometry::{Bounds, Hex, Neighbourhood, Point};
pub use grid::Grid;
pub use paths::{Cost, Places, Step, Ways};
pub use puzzle::{Answer, Entry, Parsed, Puzzle};
pub use regions::{Region, Regions};
pub use rule::Rule;
