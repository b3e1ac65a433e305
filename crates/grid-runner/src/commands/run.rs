//! `run`: solves one input.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use grid_cases::{
    Case, Event, Outcome, Probe, Settings, mismatches, on_large_stack, shown, snapshot,
};
use grid_core::Answer;
use grid_shell::{WrongCall, complain, output_is_closed, printable};
use jzon::object;

use crate::aoc::guesses;
use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::{hand_over, report};

pub fn run(registry: &Registry, case: &Case, overrides: &Settings, json: bool) -> Result<bool> {
    let program = registry.program(&case.puzzle)?;
    let oversight =
        Oversight { prints_to_stderr: json, stop: Some(&output_is_closed), timeout: None };
    let job = Job { program: &program, case, overrides, oversight };
    present(case, overrides, json, |on_event| job.solve(on_event))
}

/// Solves the case without a child, so that a debugger or a profiler sees the puzzle's code.
pub fn run_in_process(registry: &Registry, case: &Case, overrides: &Settings) -> Result<bool> {
    let Ok(puzzle) = registry.entry(&case.puzzle) else {
        return hand_over::to_build_with(&[&case.puzzle]);
    };
    let (settings, text) = (case.settings(overrides)?, case.read()?);
    on_large_stack(|| {
        present(case, overrides, false, |on_event| {
            let mut outcome = Outcome::default();
            grid_cases::solve(puzzle, case, &text, &settings, &Probe::default(), &mut |event| {
                on_event(&event);
                outcome.add(event);
            });
            outcome
        })
    })
}

/// Prints each answer as `solve` finds it, and then what else is known about them.
fn present(
    case: &Case,
    overrides: &Settings,
    json: bool,
    solve: impl FnOnce(&mut dyn FnMut(&Event)) -> Outcome,
) -> Result<bool> {
    complain(format!("input: {}", case.source()));
    let mut printed = Ok(());
    let outcome = solve(&mut |event| match event {
        _ if output_is_closed() => {}
        Event::Part { part, answer: Ok(answer), .. }
            if !json && *answer != Answer::NO_SUCH_PART =>
        {
            let entry = snapshot::entry(*part, answer.text().unwrap_or("unsolved"));
            printed = writeln!(io::stdout(), "{}", printable(&entry));
        }
        Event::Part { answer: Err(why), .. } | Event::Refused(why) => {
            complain(format!("error: {why}"));
        }
        _ => {}
    });
    report::check_reader()?;
    let mut has_gone_wrong = !outcome.errors.is_empty();
    if outcome.parsed {
        let has_part = !outcome.has_one_part || overrides.part != Some(2);
        ensure!(has_part, WrongCall(format!("{} has no part 2", case.puzzle)));
        if json {
            let [part1, part2] = outcome.answers.0.clone();
            printed = writeln!(io::stdout(), "{}", object! { part1: part1, part2: part2 });
        }
        report::warn_of_unread(case, outcome.unread());
        complain(format!("time: {}", report::duration(outcome.time)));
        let (comparison, differs) =
            comparison(case, overrides, &outcome).unwrap_or_else(|why| (format!("{why:#}"), false));
        complain(format!("snapshot: {comparison}"));
        has_gone_wrong |= differs;
        guesses::warnings(case, &outcome.answers).iter().for_each(complain);
    }
    outcome.note_on_defaults(case).iter().filter(|_| has_gone_wrong).for_each(complain);
    Ok(outcome.errors.is_empty() && printed.map(|()| true)?)
}

/// How the answers stand to those that the case has on record, and whether they differ.
fn comparison(case: &Case, overrides: &Settings, outcome: &Outcome) -> Result<(String, bool)> {
    let path = case.snapshot_path();
    let Some(recorded) = snapshot::read(&path)? else { return Ok(("none".into(), false)) };
    let (own, used) = (case.settings(&Settings::default())?, case.settings(overrides)?);
    if (own.steps, &own.values) != (used.steps, &used.values) {
        return Ok(("not compared, since it is for other settings".into(), false));
    }
    let has_ended = |part: u8| outcome.answers.part(part).is_some() || outcome.lacks(part);
    let is_comparable = |part: &u8| has_ended(*part) && recorded.part(*part).is_some();
    let parts: Vec<u8> = (1..=2).filter(is_comparable).collect();
    let changes = mismatches(&recorded.only(&parts), &outcome.answers.only(&parts));
    let text = match parts[..] {
        _ if !changes.is_empty() => format!("differs from {}\n{changes}", shown(&path)),
        [] => "has no answer to compare".into(),
        [part] => format!("part {part} matches"),
        _ => "both parts match".into(),
    };
    Ok((text, !changes.is_empty()))
}
