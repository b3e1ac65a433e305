//! The commands of `cargo xtask`. They know no puzzle, so a broken one cannot stop them, and an
//! edit to one does not rebuild them.
//!
//! This crate serves `xtask` only, and is no part of the workspace's public API.

mod aoc;
mod cargo;
mod child;
mod cli;
mod commands;
mod registry;
mod report;
mod select;
mod template;

use std::env;
use std::process::ExitCode;

pub use registry::Registry;
pub use template::Template;

/// Does what the command line says.
pub fn main(registry: &Registry, template: &Template) -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    grid_shell::exit_code(match arguments.split_first() {
        Some((first, request)) if first == child::FLAG => child::serve(registry, request),
        _ => cli::run(registry, template),
    })
}
