//! Finds the puzzle and the case that a few typed letters mean.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use grid_cases::{Case, Inputs};
use grid_shell::WrongCall;
use itertools::Itertools;

use crate::registry::Registry;

/// The puzzle called `typed`, or else the only one whose name contains it.
pub fn puzzle(registry: &Registry, typed: &str) -> Result<&'static str> {
    let names = registry.names();
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    let exact = names.iter().find(|name| **name == typed);
    let fitting = names.iter().filter(|name| plain(name).contains(&plain(typed))).collect_vec();
    let fault = match (exact, &fitting[..]) {
        (Some(name), _) | (None, &[name]) => return Ok(name),
        (None, []) => {
            format!("no puzzle is called {typed:?}; the puzzles are {}", names.join(", "))
        }
        (None, _) => format!("{typed:?} fits several puzzles: {}", fitting.iter().join(", ")),
    };
    Err(WrongCall(fault).into())
}

/// The file `typed` if there is one, else the stored case. Without `typed`, the default case.
pub fn input(puzzle: &str, typed: Option<&Path>) -> Result<Case> {
    let Some(typed) = typed else { return Ok(Inputs::default_case(&Inputs::folder()?, puzzle)) };
    let file = Case { puzzle: puzzle.into(), path: typed.into() };
    if file.is_stdin() || typed.exists() && !typed.is_dir() {
        return Ok(file);
    }
    let is_bare = typed.file_name() == Some(typed.as_os_str());
    if !is_bare || Inputs::folder().is_err() {
        // Reading it will say what is wrong with it.
        return Ok(file);
    }
    match stored_case(puzzle, &typed.to_string_lossy()) {
        Err(unknown) if typed.extension() == Some(OsStr::new("txt")) => {
            bail!("cannot read {}: there is no such file, and {unknown}", typed.display())
        }
        found => found,
    }
}

/// The case in `inputs/` that is called `typed`, with or without its settings and `.txt`.
pub fn stored_case(puzzle: &str, typed: &str) -> Result<Case> {
    let cases = Inputs::of_puzzle(&Inputs::folder()?, puzzle)?.cases;
    let name = typed.strip_suffix(".txt").unwrap_or(typed);
    let exact = cases.iter().find(|case| case.name() == name);
    let fitting = cases.iter().filter(|case| case.short_name().eq_ignore_ascii_case(name));
    let fitting = fitting.collect_vec();
    let fault = match (exact, &fitting[..]) {
        (Some(case), _) | (None, &[case]) => return Ok(case.clone()),
        (None, []) if cases.is_empty() => format!("there are no cases in inputs/{puzzle}"),
        (None, []) => {
            let names = cases.iter().map(Case::name).join(", ");
            format!("{puzzle} has no case {name:?}; its cases are {names}")
        }
        (None, _) => {
            let names = fitting.iter().map(|case| case.name()).join(", ");
            format!("{name:?} fits several cases: {names}")
        }
    };
    Err(WrongCall(fault).into())
}

/// The user's own input from the site: `private.txt`, in any letter case and with any settings.
pub fn own_input(puzzle: &str) -> Result<Option<Case>> {
    let cases = Inputs::of_puzzle(&Inputs::folder()?, puzzle)?.cases;
    let own = cases.into_iter().filter(|case| case.short_name().eq_ignore_ascii_case("private"));
    Ok(own.min_by_key(|case| case.name() != "private"))
}
