//! A walker with one next state, such as a guard on patrol or water in a pipe.

mod jumps;
mod runs;
mod stride;
#[cfg(test)]
mod tests;
mod walker;

pub use stride::{Ending, Stride};
pub use walker::Walk;
