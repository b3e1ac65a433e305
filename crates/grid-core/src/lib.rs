#![doc = include_str!("../README.md")]
#![warn(missing_docs, missing_debug_implementations)]

mod areas;
mod bits;
mod counters;
mod debug;
mod error;
pub mod field;
mod film;
mod geometry;
mod grid;
mod life;
pub mod prelude;
mod puzzle;
mod regions;
mod run;
mod sealed;
pub mod search;
#[cfg(test)]
mod testing;
pub mod text;

pub use areas::Endless;
pub use bits::{Bitmap, vectorised};
pub use counters::{CounterGrid, CounterRule, CounterRun, Counters, Mask};
pub use error::Error;
pub use field::{Beyond, Count, Field, Near, Stencil, Table, Word};
pub use film::{Film, Lattice, Paint, Picture};
pub use geometry::{Bounds, Heading, Hex, Line, Neighbourhood, Point, Points};
pub use grid::Grid;
pub use life::{Cells, Edges, Engine, Rule, Space, Square, Tree, TreeBuilder, Universe, Window};
#[doc(hidden)]
pub use puzzle::functions;
pub use puzzle::{Answer, Entry, Parsed, Puzzle};
pub use regions::{Region, Regions};
pub use run::{Context, Meter, Shared, cycle};
pub use search::{
    BestPaths, Cost, Distances, Ending, Moves, Passages, Places, Reachable, Routes, State,
    StateSearch, States, Step, Stride, Walk, Ways,
};
