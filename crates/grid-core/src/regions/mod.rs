//! The connected regions of a grid, and their measures.

mod labelled;
mod runs;
mod shapes;
#[cfg(test)]
mod tests;

pub use labelled::{Region, Regions};
