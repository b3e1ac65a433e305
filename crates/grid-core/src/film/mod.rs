//! Films: the steps of a simulation as pictures, for a viewer to show.
//!
//! A picture here is plain data, a state for each cell. Pixels, files and the terminal are the
//! business of `grid-view`. A film makes each picture on demand and keeps none.

mod endless;
mod field;
mod scene;
mod search;
mod sequence;
mod sketch;

pub use scene::Picture;
use scene::Scene;
pub use sequence::{Film, Lattice, Paint};
