//! Finds the puzzle and the case that the command line names, in full or in part.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail};
use grid_cases::{Case, Inputs};
use grid_shell::{WrongCall, complain};
use itertools::Itertools;

use crate::aoc::day::Day;
use crate::registry::Registry;
use crate::workspace::Workspace;
use crate::{hand_over, sources};

/// The puzzle called `typed`, or else the only one of that year and day, or else the only one
/// whose name contains it.
pub fn puzzle(registry: &Registry, typed: &str) -> Result<&'static str> {
    let names = registry.names();
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    let day = Day::of_numbers(typed);
    let spelled = day.map_or(typed.into(), Day::name);
    let exact = names.iter().find(|name| **name == spelled);
    let mut fitting = names.iter().filter(|name| is_of(day, name)).collect_vec();
    if fitting.is_empty() {
        fitting.extend(names.iter().filter(|name| plain(name).contains(&plain(typed))));
    }
    let fault = match (exact, &fitting[..]) {
        (Some(name), _) | (None, &[name]) => return Ok(name),
        (None, []) => {
            day.map(Day::existing).transpose()?;
            format!("no puzzle is called {spelled:?}; {}", listed(&names))
        }
        (None, _) => format!("{typed:?} fits several puzzles: {}", fitting.iter().join(", ")),
    };
    Err(WrongCall(fault).into())
}

fn is_of(day: Option<Day>, puzzle: &str) -> bool {
    day.is_some() && Day::in_name(puzzle) == day
}

/// The end of a message about a puzzle that does not exist.
pub fn listed(puzzles: &[&str]) -> String {
    match puzzles {
        [] => "there are no puzzles yet, and `cargo xtask new 2024-1` adds one".into(),
        _ => format!("the puzzles are {}", puzzles.join(", ")),
    }
}

/// The puzzle whose source was saved last. The user is told its name.
pub fn saved_last(registry: &Registry) -> Result<&'static str> {
    let (workspace, names) = (Workspace::here(), registry.names());
    let workspace = workspace.context(WrongCall("outside a workspace, name the PUZZLE".into()))?;
    let saved =
        |name: &&str| sources::stamps(&workspace.crate_folder(name), &["rs"]).map(|it| it.1).max();
    let last =
        names.iter().copied().max_by_key(saved).with_context(|| WrongCall(listed(&names)))?;
    // The program that handed this call over has said so already.
    if !hand_over::was_for(last) {
        complain(format!("puzzle: {last}, which was saved last"));
    }
    Ok(last)
}

/// Whether the filter `typed` takes in a title like `puzzle/case`. The title must contain it, but a
/// year and a day stand for that day's puzzles, as in `24-4` or `24-4/example`.
pub fn passes_filter(typed: &str, title: &str) -> bool {
    let (puzzle, case) = title.split_once('/').unwrap_or((title, ""));
    let (numbers, start) = typed.split_once('/').unwrap_or((typed, ""));
    title.contains(typed) || is_of(Day::of_numbers(numbers), puzzle) && case.starts_with(start)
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
