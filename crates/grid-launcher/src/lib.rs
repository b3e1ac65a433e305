//! What `cargo xtask` starts. It has cargo build the commands, and repeats the call there.
//!
//! The launcher of every workspace from `init` calls [`main`], so that must stay as it is. The
//! hidden items serve our own crates, and are no part of the public API.

mod building;
mod kept;
mod stage;

use std::env;
use std::io::{self, Write};
use std::process::{Command, ExitCode};

use stage::Stage;
#[doc(hidden)]
pub use {
    building::{cargo, profile, run_build},
    kept::{COPIES, Kept},
};

/// Does what the command line says.
pub fn main() -> ExitCode {
    let stage = Stage::for_call(&Vec::from_iter(env::args_os().skip(1)));
    launch("the commands", stage.program(), stage.selection())
}

/// Has cargo build `program`, which the user is told is `what`, and repeats this call there.
/// `selection` is what `cargo build` needs to find it.
#[doc(hidden)]
pub fn launch(what: &str, program: &str, selection: &[&str]) -> ExitCode {
    try_launch(what, program, selection).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}

fn try_launch(what: &str, program: &str, selection: &[&str]) -> io::Result<ExitCode> {
    let mut build = cargo();
    build.args(["build", "--quiet", "--profile", &profile(), "--bin", program]).args(selection);
    let built = run_build(&mut build, what, || Ok(()))?.0;
    io::stderr().write_all(&built.stderr)?;
    if !built.status.success() {
        // This is the code with which `cargo run` reports a failed build.
        return Ok(ExitCode::from(101));
    }
    // The alias built this program with the same profile, and so in the same folder.
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let program = Kept::copy_of(&env::current_exe()?.with_file_name(name))?;
    Err(become_program(&mut Command::new(program.path())))
}

/// Gives `program` this call's arguments, and ends as it does. Returns only if it does not start.
#[doc(hidden)]
pub fn become_program(program: &mut Command) -> io::Error {
    program.args(env::args_os().skip(1));
    let error = cfg_select! {
        unix => std::os::unix::process::CommandExt::exec(program),
        _ => match program.status() {
            Ok(status) => std::process::exit(status.code().unwrap_or(1)),
            Err(error) => error,
        },
    };
    io::Error::other(format!("cannot start {}: {error}", program.get_program().display()))
}
