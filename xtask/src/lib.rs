//! The `cargo xtask` command: the list of puzzles, joined to the commands in `grid-runner`.
//!
//! This crate is rebuilt after every edit of a puzzle, so it stays small. Its interface is the
//! command line; what it exports is for the snapshot test and the benchmarks.

mod cases;
mod registry;

use std::process::ExitCode;

use grid_runner::{Registry, Template};

#[doc(hidden)]
pub use {
    cases::{Case, Inputs, Outcome},
    registry::PUZZLES,
};

#[doc(hidden)]
pub fn main() -> ExitCode {
    let registry = Registry { linked: PUZZLES, source: include_str!("registry.rs") };
    let template = Template {
        manifest: include_str!("../template/manifest.toml"),
        library: include_str!("../template/lib.rs"),
        example: include_str!("../template/example.txt"),
    };
    grid_runner::main(&registry, &template)
}

/// Makes doctests of the puzzles on these pages.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../GUIDE.md")]
struct Pages;
