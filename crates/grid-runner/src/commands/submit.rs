//! `submit`: sends an answer to the site, and records it if it is right.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Answers, Case, Inputs, Settings, diff, snapshot};
use grid_shell::{complain, printable};

use super::expect::record;
use crate::aoc::{Day, Reply};
use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::select;

pub fn submit(registry: &Registry, puzzle: &str, part: u8, force: bool) -> Result<bool> {
    let day = Day::of(puzzle)?;
    let own = select::own_input(puzzle)?.with_context(|| {
        format!("there is no inputs/{puzzle}/private.txt; `cargo xtask download {puzzle}` gets it")
    })?;
    // An accepted answer must not be lost to a snapshot that cannot be read.
    snapshot::read(&own.snapshot_path())?;
    let program = registry.program(puzzle)?;
    if !force {
        check_examples(&program, puzzle, part)?;
    }

    let answers = solve(&program, &own, part)?;
    let answer = answers.part(part).with_context(|| format!("part {part} is unsolved"))?.trim();
    // aoc-cli puts the answer into a web form as it is, where these would change their meaning.
    ensure!(
        !answer.is_empty() && !answer.contains(['\n', '&', '+', '%']),
        "aoc-cli sends one line without &, + or %, so type this answer in on the site:\n{answers}"
    );
    complain(format!("sending {answer} for part {part} of {puzzle}"));
    let (reply, text) = day.submit(part, answer)?;
    let printed = writeln!(io::stdout(), "{}", printable(&text));
    let fault = match reply {
        Reply::Right => {
            record(&own, &answers)?;
            return Ok(printed.map(|()| true)?);
        }
        Reply::Wrong => "the answer is wrong",
        Reply::TooSoon => "the site wants you to wait, and has not judged the answer",
        Reply::WrongLevel => "the part is already solved or not yet open",
        Reply::Unknown => "the site's reply is not one that xtask knows",
    };
    bail!("{fault}; nothing was recorded")
}

/// Every case that is not private is an example, and only its answer to `part` counts.
fn check_examples(program: &Path, puzzle: &str, part: u8) -> Result<()> {
    let cases = Inputs::of_puzzle(&Inputs::folder()?, puzzle)?.cases;
    let (mut confirmed, mut failed) = (false, false);
    for case in cases.iter().filter(|case| !case.is_private()) {
        match check_example(program, case, part) {
            Ok(has_answer) => confirmed |= has_answer,
            Err(error) => {
                complain(format!("error: {error:#}"));
                failed = true;
            }
        }
    }
    ensure!(!failed, "an example of part {part} fails, so nothing was sent; --force sends anyway");
    if !confirmed {
        complain(format!("note: no example has a stated answer to part {part}"));
    }
    Ok(())
}

/// Fails if the example does, and returns whether it has an answer on record.
fn check_example(program: &Path, case: &Case, part: u8) -> Result<bool> {
    if !case.settings(&Settings::default())?.parts().contains(&part) {
        return Ok(false);
    }
    let actual = solve(program, case, part)?;
    let recorded = snapshot::read(&case.snapshot_path())?.unwrap_or_default().only(&[part]);
    if recorded.is_empty() {
        return Ok(false);
    }
    ensure!(!actual.is_empty(), "{}: part {part} is unsolved", case.source());
    let changes = diff(&recorded, &actual);
    ensure!(
        changes.is_empty(),
        "{}: the answer differs from the snapshot\n{changes}",
        case.source()
    );
    Ok(true)
}

fn solve(program: &Path, case: &Case, part: u8) -> Result<Answers> {
    let overrides = &Settings { part: Some(part), ..Settings::default() };
    let outcome =
        Job { program, case, overrides, oversight: Oversight::default() }.solve(&mut |_| ());
    ensure!(outcome.errors.is_empty(), "{}", outcome.errors.join("\n"));
    Ok(outcome.answers)
}
