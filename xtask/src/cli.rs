//! The command line.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use grid_shell::{Progress, WrongCall, complain, parse_count, printable};
use grid_view::View;
use itertools::Itertools;
use serde_json::json;

use crate::cases::known;
use crate::run_all::RunAll;
use crate::runner::Settings;
use crate::{Case, Inputs, Outcome, PUZZLES, report, runner, scaffold, snapshot, timing};

/// Puzzles recurse deeply, and a stack overflow cannot be caught.
const STACK_BYTES: usize = 256 << 20;

/// Runs, checks, times, shows and adds puzzles.
///
/// Without FILE, a command takes the puzzle's private input if there is one, else example.txt.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
enum Command {
    /// Run every stored case and compare it with its snapshot
    RunAll(RunAll),
    /// Solve one input
    Run {
        puzzle: String,
        /// The input, or - for standard input
        file: Option<PathBuf>,
        /// Steps to run instead of the puzzle's own number: 1000, 1_000, 1e3 or 2^10
        #[arg(long, value_name = "N", value_parser = parse_count)]
        steps: Option<u64>,
        /// Solve only this part
        #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
        part: Option<u8>,
        /// Steps that a search may simulate [default: about ten seconds' worth]
        #[arg(long, value_name = "N", value_parser = parse_count)]
        budget: Option<u64>,
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// List the puzzles and their cases
    List,
    /// Add a puzzle crate
    New {
        /// The crate's name, such as aoc2022-day01
        name: String,
    },
    /// Time parsing and each part, of one puzzle or of all
    Time {
        puzzle: Option<String>,
        /// The input, or - for standard input
        file: Option<PathBuf>,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Animate a puzzle in the terminal, or write a picture of it
    Show {
        puzzle: String,
        /// The input, or - for standard input
        file: Option<PathBuf>,
        /// Steps to show [default: as far as is interesting]
        #[arg(long, value_name = "N", value_parser = parse_count)]
        steps: Option<u64>,
        /// Write every step to a .gif, or the last to a .png
        #[arg(long, value_name = "F")]
        output: Option<PathBuf>,
        #[command(flatten)]
        view: View,
    },
}

pub fn main() -> ExitCode {
    let command = Command::parse();
    let roomy = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = roomy.spawn(|| grid_shell::exit_code(command.run(&mut io::stdout())));
    match thread {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(error) => grid_shell::exit_code(Err(error.into())),
    }
}

impl Command {
    fn run(self, out: &mut dyn Write) -> Result<bool> {
        match self {
            Self::RunAll(command) => command.run(&Inputs::folder()?, PUZZLES, out),
            Self::Run { puzzle, file, steps, part, budget, json } => {
                run(&find_case(&puzzle, file)?, Settings { steps, part, budget }, json, out)
            }
            Self::List => list(out).map(|()| true),
            Self::New { name } => {
                let inputs = Inputs::folder()?;
                let root = inputs.parent().context("inputs/ has no parent folder")?;
                scaffold::new(root, &name, out).map(|()| true)
            }
            Self::Show { puzzle, file, steps, output, view } => {
                show(&find_case(&puzzle, file)?, steps, output.as_deref(), &view).map(|()| true)
            }
            Self::Time { puzzle: Some(puzzle), file, json } => {
                timing::time(&[find_case(&puzzle, file)?], true, json, out)
            }
            Self::Time { puzzle: None, json, .. } => {
                let folder = Inputs::folder()?;
                let cases = PUZZLES.iter().map(|puzzle| Inputs::default_case(&folder, puzzle));
                timing::time(&cases.collect_vec(), false, json, out)
            }
        }
    }
}

fn find_case(name: &str, file: Option<PathBuf>) -> Result<Case> {
    let puzzle = PUZZLES.iter().find(|puzzle| puzzle.name() == name);
    let puzzle = puzzle
        .ok_or_else(|| WrongCall(format!("no puzzle is called {name:?}; {}", known(PUZZLES))))?;
    Ok(match file {
        Some(path) => Case { puzzle, path },
        None => Inputs::default_case(&Inputs::folder()?, puzzle),
    })
}

fn run(case: &Case, settings: Settings, json: bool, out: &mut dyn Write) -> Result<bool> {
    let Outcome { answers, errors, parsed, unsolved, .. } = Outcome::with(case, settings);
    if json && parsed {
        writeln!(out, "{}", json!({ "part1": answers.0[0], "part2": answers.0[1] }))?;
    } else {
        for (part, answer, unsolved) in itertools::izip!(1.., &answers.0, unsolved) {
            if let Some(answer) = answer.as_deref().or(unsolved.then_some("unsolved")) {
                writeln!(out, "{}", printable(&snapshot::entry(part, answer)))?;
            }
        }
    }
    errors.iter().for_each(|error| complain(format!("error: {error}")));
    Ok(errors.is_empty())
}

fn show(case: &Case, steps: Option<u64>, output: Option<&Path>, view: &View) -> Result<()> {
    let input = runner::parse(case, &case.read()?)?;
    let context = grid_core::Context::new().with_steps(case.steps_unless(steps)?);
    runner::guarded(|| {
        let film = Progress::new(&case.title()).during(|| input.film(&context))?;
        match output {
            Some(path) => view.save(film, path, &context).map(drop),
            None => view.play(film, &context),
        }
    })
}

fn list(out: &mut dyn Write) -> Result<()> {
    let cases = Inputs::scan(&Inputs::folder()?, PUZZLES)?.cases;
    let rows = PUZZLES.iter().map(|puzzle| {
        let own = cases.iter().filter(|case| case.puzzle.name() == puzzle.name());
        [puzzle.name().to_owned(), own.map(Case::name).join(" ")]
    });
    Ok(writeln!(out, "{}", report::table(["puzzle", "cases"], &[], rows.collect()))?)
}
