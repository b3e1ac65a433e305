//! `debug`: builds a puzzle for a debugger, and prints the command that solves an input.

use std::io::{self, Write};
use std::{fs, path};

use anyhow::{Context, Result};
use grid_cases::Settings;
use grid_shell::{complain, printable, quoted};
use itertools::Itertools;

use crate::cargo::Role;
use crate::registry::Registry;
use crate::select::Choice;
use crate::workspace::{Workspace, dependencies, packages};

/// How the user's own code is built. All else stays as `run` built it, so the wait is short.
const DEBUGGABLE: [&str; 3] = ["opt-level=0", "debug=true", "debug-assertions=true"];

pub fn debug(registry: &Registry, Choice { case, overrides }: &Choice) -> Result<bool> {
    let (workspace, puzzle) = (Workspace::find()?, case.puzzle.as_str());
    let first_part = case.settings(overrides)?.part.unwrap_or(1);
    if !case.is_stdin() {
        case.path.metadata().with_context(|| format!("cannot read {}", case.source()))?;
    }
    let crates = own_crates(&workspace, puzzle)?;
    let keys = crates.iter().cartesian_product(DEBUGGABLE);
    let keys = keys.map(|(name, key)| format!("package.{name}.{key}"));
    let keys = keys.chain(["package.xtask.strip=false".into()]).collect_vec();
    let feature = Vec::from_iter(registry.is_optional(puzzle).then_some(puzzle));
    let program = workspace.build(Role::Commands, &feature, &keys).program?;

    let input = if case.is_stdin() { case.path.clone() } else { path::absolute(&case.path)? };
    let Settings { steps, part, budget, values } = overrides;
    let numbers = [("steps", *steps), ("part", part.map(u64::from)), ("budget", *budget)];
    let options =
        numbers.iter().filter_map(|(name, value)| Some(format!("--{name}={}", (*value)?)));
    let options = options.chain(values.iter().map(|(key, value)| format!("--set={key}={value}")));
    let command =
        [quoted(program.path()), "run --in-process".into(), quoted(puzzle), quoted(input)];
    let command = command.into_iter().chain(options.map(quoted)).join(" ");
    let place = start_of_part(&workspace, puzzle, first_part);
    let place = place.unwrap_or("FILE:LINE".into());
    complain(format!(
        "Put `gdb --args` or `lldb --` before this command.\n\
         In gdb, type `break {place}`, `run`, `next` and `info locals`."
    ));
    writeln!(io::stdout(), "{}", printable(&command))?;
    Ok(true)
}

/// The file and line of the function for `part`. Every puzzle has a function of that name.
fn start_of_part(workspace: &Workspace, puzzle: &str, part: u8) -> Option<String> {
    let source = fs::read_to_string(workspace.crate_folder(puzzle).join("src/lib.rs")).ok()?;
    let is_signature = |line: &str| {
        let line = line.trim_start().trim_start_matches("pub ");
        line.strip_prefix(&format!("fn part{part}")).is_some_and(|it| it.starts_with(['(', '<']))
    };
    let index = source.lines().position(is_signature)?;
    Some(format!("{puzzle}/src/lib.rs:{}", index + 1))
}

/// The puzzle's crate and the helper crates that it uses, however indirectly.
fn own_crates(workspace: &Workspace, puzzle: &str) -> Result<Vec<String>> {
    let metadata = workspace.metadata()?;
    let (mut crates, mut visited) = (vec![puzzle.to_owned()], 0);
    while let Some(name) = crates.get(visited).cloned() {
        let used =
            packages(&metadata).filter(|package| package["name"] == name).flat_map(dependencies);
        // Tests' dependencies have a `kind`. The core is too slow to use without optimisation.
        let local = used.filter(|it| it["path"].is_string() && it["kind"].is_null());
        for helper in local.filter_map(|it| it["name"].as_str()).filter(|&it| it != "grid-core") {
            if !crates.iter().any(|known| known == helper) {
                crates.push(helper.into());
            }
        }
        visited += 1;
    }
    Ok(crates)
}
