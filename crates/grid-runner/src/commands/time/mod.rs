//! `time`: warm medians of parsing and of each part.

mod inlining;
mod markdown;
mod readme;
mod table;

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use grid_cases::{Inputs, Settings};
use grid_shell::{WrongCall, complain, output_is_closed};
use itertools::Itertools;

use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::report;
use crate::select::{self, Choice};
use markdown::Line;
use table::Row;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Markdown,
    /// Markdown, written into `README.md`.
    Readme,
}

/// Times the puzzle `typed` or those that pass it as a filter, each on its usual input.
pub fn time_default_inputs(
    registry: &Registry,
    typed: &str,
    overrides: &Settings,
    format: Format,
) -> Result<bool> {
    let (folder, names) = (Inputs::folder()?, registry.names());
    let passing = names.iter().filter(|puzzle| select::passes_filter(typed, puzzle)).collect_vec();
    if !typed.is_empty() && matches!(format, Format::Text | Format::Json) {
        // With only day 11 present, `day1` is a PUZZLE that does not exist, and not a filter.
        let named = select::puzzle(registry, typed);
        if named.is_ok() || passing.len() < 2 {
            return time(registry, &[select::inputs(named?, None, overrides)?], true, format);
        }
    }
    let fault = format!("no puzzle matches {typed:?}; {}", select::listed(&names));
    ensure!(typed.is_empty() || !passing.is_empty(), WrongCall(fault));
    let mut puzzles = Vec::new();
    for puzzle in passing {
        let inputs = select::inputs(puzzle, None, overrides)?;
        match Inputs::of_puzzle(&folder, puzzle)?.placeholders.contains(&inputs[0].case) {
            true => complain(format!("note: {puzzle} has no input yet")),
            false => puzzles.push(inputs),
        }
    }
    time(registry, &puzzles, false, format)
}

/// Times each puzzle on its inputs, and returns whether all ran. As JSON, `single` prints an object
/// and no array.
pub fn time(
    registry: &Registry,
    puzzles: &[Vec<Choice>],
    single: bool,
    format: Format,
) -> Result<bool> {
    if format == Format::Readme {
        readme::check()?;
    }
    let programs =
        registry.programs(&puzzles.iter().map(|it| &*it[0].case.puzzle).collect_vec())?;
    let prints_to_stderr = format != Format::Text;
    let oversight = Oversight { prints_to_stderr, stop: Some(&output_is_closed), timeout: None };
    let mut rows = Vec::new();
    for inputs in puzzles {
        let measure = |choice @ Choice { case, overrides }: &Choice| {
            let program = programs[&*case.puzzle].clone().map_err(|why| anyhow!(why))?;
            let (outcome, timing) = Job { program: &program, case, overrides, oversight }.time()?;
            report::warn_of_unread(case, outcome.unread());
            anyhow::Ok(Row::new(choice, outcome, timing))
        };
        let timed = measure(&inputs[0]).and_then(|first| {
            inputs[1..].iter().try_fold(first, |row, choice| match choice.is_spare(&row.outcome) {
                true => Ok(row),
                false => Ok(row.joined(measure(choice)?)),
            })
        });
        report::check_reader()?;
        match timed {
            Ok(row) => rows.push(row),
            Err(error) if single => return Err(error),
            Err(error) => complain(format!("error: {error:#}")),
        }
    }
    let has_all_run = rows.len() == puzzles.len();
    let lines = || rows.iter().map(Line::of).collect_vec();
    let print = |text: String| writeln!(io::stdout(), "{text}");
    let printed = match format {
        Format::Text => print(table::text(&rows)),
        Format::Json if single => print(rows[0].json()),
        Format::Json => print(format!("[{}]", rows.iter().map(Row::json).join(","))),
        Format::Markdown => print(markdown::table(&lines())),
        Format::Readme => {
            ensure!(has_all_run, "README.md is unchanged, since a puzzle failed");
            readme::update(lines(), &real_ones(puzzles))?;
            Ok(())
        }
    };
    inlining::warn(registry, &programs);
    Ok(has_all_run && printed.map(|()| true)?)
}

/// The puzzles that are timed on their private inputs, just as a plain call would.
fn real_ones(puzzles: &[Vec<Choice>]) -> Vec<&str> {
    let is_real = |inputs: &&Vec<Choice>| {
        let usual = select::inputs(&inputs[0].case.puzzle, None, &Settings::default());
        inputs[0].case.is_private() && usual.is_ok_and(|usual| usual == **inputs)
    };
    puzzles.iter().filter(is_real).map(|inputs| inputs[0].case.puzzle.as_str()).collect()
}
