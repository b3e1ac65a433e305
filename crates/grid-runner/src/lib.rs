//! The commands of `cargo xtask`. They know no puzzle, so a broken one cannot stop them, and an
//! edit to one does not rebuild them.
//!
//! The xtask of every workspace from `init` calls `main` with a `Registry` and a [`Template`], and
//! its other programs call `setup` and `solve`, so those five must stay as they are.

// The modules that both halves use have items that only the larger half calls.
#![cfg_attr(not(feature = "solve"), allow(dead_code))]

mod aoc;
mod arguments;
mod leftovers;
mod template;
mod workspace;

#[cfg(feature = "new")]
mod edit;
#[cfg(feature = "new")]
mod setup;

#[cfg(feature = "solve")]
mod cargo;
#[cfg(feature = "solve")]
mod child;
#[cfg(feature = "solve")]
mod cli;
#[cfg(feature = "solve")]
mod commands;
#[cfg(feature = "solve")]
mod hand_over;
#[cfg(feature = "solve")]
mod registry;
#[cfg(feature = "solve")]
mod report;
#[cfg(feature = "solve")]
mod select;
#[cfg(feature = "solve")]
mod sources;

#[cfg(feature = "new")]
pub use setup::setup;
pub use template::Template;
#[cfg(feature = "solve")]
pub use {child::solve, cli::main, registry::Registry};
