//! The connected regions of a grid, and their measures.

mod fences;
mod labelled;
mod runs;
#[cfg(test)]
mod tests;
mod union_find;

pub use labelled::{Region, Regions};
