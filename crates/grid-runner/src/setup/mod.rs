//! `init` and `new`, which need neither the core nor the list of puzzles.

mod init;
mod new;

use std::process::ExitCode;

use anyhow::bail;
use grid_shell::WrongCall;

pub use init::init;
pub use new::new;

use crate::arguments::{Given, command_line};
use crate::leftovers;
use crate::template::Template;
use crate::workspace::Workspace;

/// Does what the command line says, if that is `init`, `new` or a call for help.
pub fn setup() -> ExitCode {
    let matches = command_line().get_matches();
    let run = || match matches.subcommand().expect("a command is required") {
        ("init", given) => init(&Given(given)),
        ("new", given) => {
            let workspace = Workspace::find()?;
            leftovers::warn(&workspace);
            new(&Template::of(&workspace)?, &Given(given))
        }
        (other, _) => bail!(WrongCall(format!("start {other} as `cargo xtask {other}`"))),
    };
    grid_shell::exit_code(run())
}
