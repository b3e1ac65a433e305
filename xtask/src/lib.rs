//! The `cargo xtask` command. Its interface is the command line; what this library exports is for
//! the snapshot test and the benchmarks, which share the command's code.

mod cases;
mod cli;
mod registry;
mod report;
mod run_all;
mod runner;
mod scaffold;
mod snapshot;
mod timing;

#[doc(hidden)]
pub use {
    cases::{Case, Inputs},
    cli::main,
    registry::PUZZLES,
    runner::Outcome,
};
