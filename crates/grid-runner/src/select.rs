//! Finds the puzzle and the case that the command line names, in full or in part.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Case, Inputs, Outcome, PARTS, Settings};
use grid_shell::{WrongCall, complain};
use itertools::Itertools;

use crate::aoc::day::Day;
use crate::hand_over;
use crate::registry::Registry;
use crate::sources;
use crate::workspace::Workspace;

/// A case, and the settings that replace those in its name.
#[derive(PartialEq)]
pub struct Choice {
    pub case: Case,
    pub overrides: Settings,
}

impl Choice {
    /// Whether this is for a part that the puzzle lacks, as the `outcome` of another choice shows.
    pub fn is_spare(&self, outcome: &Outcome) -> bool {
        outcome.parts.is_some() && self.overrides.part > outcome.parts
    }
}

/// The puzzle called `typed`, or else the only one of that year and day, or else the only one
/// whose name contains it with its numbers whole.
pub fn puzzle(registry: &Registry, typed: &str) -> Result<&'static str> {
    let names = registry.names();
    let day = Day::of_numbers(&typed.to_lowercase().replace('_', "-").replace("-day", "-"));
    let spelled = day.map_or(typed.into(), Day::name);
    let exact = names.iter().find(|name| **name == spelled);
    let mut fitting = names.iter().filter(|name| is_of(day, name)).collect_vec();
    if fitting.is_empty() {
        fitting.extend(names.iter().filter(|name| tokens(name).contains(&tokens(typed))));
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

/// `name` in lower case, with each number between slashes and without leading zeros. No puzzle's
/// name has a slash, so a number can then match only whole.
fn tokens(name: &str) -> String {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let token = |(is_number, run): (bool, String)| match is_number {
        true => format!("/{}/", run.trim_start_matches('0')),
        false => run.to_lowercase().replace('_', "-").replace('/', " "),
    };
    runs.into_iter().map(|(is_number, run)| token((is_number, run.collect()))).collect()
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
    let last =
        sources::saved_last(&workspace, &names).with_context(|| WrongCall(listed(&names)))?;
    // The program that handed this call over has said so already.
    if !hand_over::was_for(last) {
        complain(format!("puzzle: {last}, which was saved last"));
    }
    Ok(last)
}

/// Whether the filter `typed` takes in a title like `puzzle/case`. The title must contain it, but a
/// year and a day stand for that day's puzzles, as in `24-4` or `24-4/example`, and
/// `puzzle/case.txt` stands for just that case.
pub fn passes_filter(typed: &str, title: &str) -> bool {
    let (puzzle, case) = title.split_once('/').unwrap_or((title, ""));
    let (first, rest) = typed.split_once('/').unwrap_or((typed, ""));
    let is_day = is_of(Day::of_numbers(first), puzzle);
    title.contains(typed)
        || is_day && case.starts_with(rest)
        || (is_day || first == puzzle) && rest.strip_suffix(".txt") == Some(case)
}

/// The input `typed`, or else the one that belongs to each part that `overrides` asks for. There is
/// at least one, and one for each part if their inputs differ.
pub fn inputs(puzzle: &str, typed: Option<&Path>, overrides: &Settings) -> Result<Vec<Choice>> {
    let whole = |case| Ok(vec![Choice { case, overrides: overrides.clone() }]);
    if let Some(typed) = typed {
        return whole(input(puzzle, typed, overrides.part)?);
    }
    let folder = Inputs::folder()?;
    let (stored, usual) =
        (Inputs::of_puzzle(&folder, puzzle)?, Inputs::default_case(&folder, puzzle));
    // Reading a pipe that nobody has asked for may never end.
    ensure!(usual.path.is_file() || !usual.path.exists(), "{} is no regular file", usual.source());
    if let Some(part) = overrides.part {
        let case = stored.input_for(part).cloned().unwrap_or(usual);
        let fault = format!("{puzzle} has no input for part {part}; name one after the puzzle");
        ensure!(case.has_part(part), WrongCall(fault));
        return whole(case);
    }
    // An example's answer beside a private one could pass for the real thing.
    let alike = |part| stored.input_for(part).filter(|it| it.is_private() == usual.is_private());
    let own = PARTS.into_iter().filter_map(|part| Some((part, alike(part)?))).collect_vec();
    if own.iter().map(|(_, case)| case).all_equal() {
        return whole(usual);
    }
    let for_part = |(part, case): (u8, &Case)| Choice {
        case: case.clone(),
        overrides: Settings { part: Some(part), ..overrides.clone() },
    };
    Ok(own.into_iter().map(for_part).collect())
}

/// The file `typed` if there is one, else the stored case.
fn input(puzzle: &str, typed: &Path, part: Option<u8>) -> Result<Case> {
    let file = Case { puzzle: puzzle.into(), path: typed.into() };
    if file.is_stdin() || typed.exists() && !typed.is_dir() {
        return Ok(file);
    }
    let is_bare = typed.file_name() == Some(typed.as_os_str());
    if !is_bare || Inputs::folder().is_err() {
        // Reading it will say what is wrong with it.
        return Ok(file);
    }
    match stored_case(puzzle, &typed.to_string_lossy(), part) {
        Err(unknown) if typed.extension() == Some(OsStr::new("txt")) => {
            bail!("cannot read {}: there is no such file, and {unknown}", typed.display())
        }
        found => found,
    }
}

/// The case in `inputs/` that is called `typed`, with or without its settings and `.txt`. Of several
/// with that name, it is the one for just `part`, unless one that is not empty has no settings.
pub fn stored_case(puzzle: &str, typed: &str, part: Option<u8>) -> Result<Case> {
    let Inputs { cases, placeholders, .. } = Inputs::of_puzzle(&Inputs::folder()?, puzzle)?;
    let name = typed.strip_suffix(".txt").unwrap_or(typed);
    let is_exact = |case: &&Case| case.name() == name;
    let is_for_part =
        |it: &&Case| part.is_some() && it.only_part() == part && it.short_name() == name;
    let for_part = || cases.iter().filter(is_for_part).exactly_one().ok();
    let exact =
        cases.iter().find(is_exact).or_else(for_part).or(placeholders.iter().find(is_exact));
    let cases = [&cases[..], &placeholders].concat();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_matches_only_whole() {
        let fits = |name: &str, typed: &str| tokens(name).contains(&tokens(typed));
        for typed in ["day1", "DAY001", "2022_day01", "01", "aoc", "y1-b"] {
            assert!(fits("aoc2022-day01-b", typed), "{typed}");
        }
        for typed in ["day1", "1", "22", "day0", "202", "/"] {
            assert!(!fits("aoc2022-day11", typed) && !fits("aoc2022-day10", typed), "{typed}");
        }
        assert!(fits("lc864-keys", "864") && !fits("lc864-keys", "64"));
    }
}
