//! What a puzzle crate writes, and the handle by which a runner calls it.

mod answer;
mod by_trait;
mod entry;
#[doc(hidden)]
pub mod functions;
mod macros;
mod results;
mod signatures;
#[cfg(test)]
mod tests;

pub use answer::Answer;
pub use by_trait::Puzzle;
pub use entry::{Entry, Parsed};
pub use results::{Failure, Foreign};
