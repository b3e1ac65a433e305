//! The commands of `cargo xtask`. They know no puzzle, so a broken one cannot stop them, and an
//! edit to one does not rebuild them.
//!
//! The xtask of every workspace from `init` calls [`main`] with a [`Registry`] and a [`Template`],
//! so those three must stay as they are.

mod aoc;
mod arguments;
mod cargo;
mod child;
mod cli;
mod commands;
#[cfg(feature = "new")]
mod edit;
mod hand_over;
mod registry;
mod report;
mod select;
mod sources;
mod template;
mod workspace;

use std::env;
use std::process::ExitCode;

pub use registry::Registry;
pub use template::Template;

/// Does what the command line says.
pub fn main(registry: &Registry, template: &Template) -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    grid_shell::exit_code(match arguments.split_first() {
        Some((first, request)) if first == child::FLAG => child::serve(registry, request),
        // `init` has nothing to do with the workspace around it, which may not even know the command.
        Some((first, _)) if first == "init" => cli::run(registry, template),
        _ => hand_over::to_workspace_if_foreign().unwrap_or_else(|| cli::run(registry, template)),
    })
}
