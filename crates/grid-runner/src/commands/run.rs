//! `run`: solves one input.

use std::io::{self, Write};

use anyhow::Result;
use grid_cases::{
    Answers, Case, Event, Guesses, Outcome, Probe, Settings, Stated, mismatches, on_large_stack,
    shown,
};
use grid_core::Answer;
use grid_shell::{WrongCall, complain, output_is_closed, printable};
use itertools::Itertools;
use jzon::object;

use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::select::Choice;
use crate::{hand_over, report};

/// Solves `inputs`, which are one, or one for each part.
pub fn run(registry: &Registry, inputs: &[Choice], json: bool) -> Result<bool> {
    let program = registry.program(&inputs[0].case.puzzle)?;
    let oversight =
        Oversight { prints_to_stderr: json, stop: Some(&output_is_closed), timeout: None };
    let outcomes = solve_each(inputs, |case, overrides| {
        let job = Job { program: &program, case, overrides, oversight };
        present(case, overrides, json, |on_event| job.solve(on_event))
    })?;
    let mut printed = Ok(());
    if json && let Some(count) = outcomes.iter().find_map(|outcome| outcome.parts) {
        let answers = Answers(outcomes.iter().flat_map(|it| it.answers.0.clone()).collect());
        let mut object = object! {};
        report::add_answers(&mut object, count, &answers);
        printed = writeln!(io::stdout(), "{object}");
    }
    Ok(outcomes.iter().all(|outcome| outcome.errors.is_empty()) && printed.map(|()| true)?)
}

/// Solves `inputs` without a child, so that a debugger or a profiler sees the puzzle's code.
pub fn run_in_process(registry: &Registry, inputs: &[Choice]) -> Result<bool> {
    let name = &inputs[0].case.puzzle;
    let Ok(puzzle) = registry.entry(name) else { return hand_over::to_build_with(&[name]) };
    let outcomes = solve_each(inputs, |case, overrides| {
        let (settings, text) = (case.settings(overrides)?, case.read()?);
        let solve = |on_event: &mut dyn FnMut(&Event)| {
            let mut outcome = Outcome::default();
            grid_cases::solve(puzzle, case, &text, &settings, &Probe::default(), &mut |event| {
                on_event(&event);
                outcome.add(event);
            });
            outcome
        };
        on_large_stack(|| present(case, overrides, false, solve))
    })?;
    Ok(outcomes.iter().all(|outcome| outcome.errors.is_empty()))
}

/// Calls `solve` on each of `inputs`, and stops at one that an earlier outcome makes unnecessary.
fn solve_each(
    inputs: &[Choice],
    solve: impl Fn(&Case, &Settings) -> Result<Outcome>,
) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for choice in inputs {
        if outcomes.iter().any(|outcome| choice.is_spare(outcome)) {
            break;
        }
        outcomes.push(solve(&choice.case, &choice.overrides)?);
    }
    Ok(outcomes)
}

/// Prints each answer as `solve` finds it, and then what else is known about them.
fn present(
    case: &Case,
    overrides: &Settings,
    json: bool,
    solve: impl FnOnce(&mut dyn FnMut(&Event)) -> Outcome,
) -> Result<Outcome> {
    complain(format!("input: {}", case.source()));
    let mut printed = Ok(());
    let outcome = solve(&mut |event| match event {
        _ if output_is_closed() => {}
        Event::Part { part, answer: Ok(answer), .. }
            if !json && *answer != Answer::NO_SUCH_PART =>
        {
            let entry =
                grid_cases::entry(*part, answer.text().unwrap_or(report::no_answer(Some(answer))));
            printed = writeln!(io::stdout(), "{}", printable(&entry));
        }
        Event::Part { answer: Err(why), .. } | Event::Refused(why) => {
            complain(format!("error: {why}"));
        }
        _ => {}
    });
    report::check_reader()?;
    let mut has_gone_wrong = !outcome.errors.is_empty();
    if outcome.parts.is_some() {
        let asked = overrides.part.or(case.only_part().filter(|&part| Some(part) > outcome.parts));
        outcome.check_exists(&case.puzzle, asked).map_err(WrongCall)?;
        report::warn_of_unread(case, outcome.unread());
        complain(format!("time: {}", report::duration(outcome.time)));
        let (comparison, differs) =
            comparison(case, overrides, &outcome).unwrap_or_else(|why| (format!("{why:#}"), false));
        complain(format!("snapshot: {comparison}"));
        has_gone_wrong |= differs;
        if has_own_settings(case, overrides) {
            let objections = Guesses::about(case).map(|it| it.objections(&outcome.answers));
            let warnings = objections.unwrap_or_else(|why| vec![format!("{why:#}")]);
            warnings.iter().for_each(|warning| complain(format!("warning: {warning}")));
            match Stated::of(case, &outcome.answers) {
                Ok(Stated { objection: Some(why), .. }) => complain(format!("warning: {why}")),
                Ok(stated) if stated.answer.is_empty() || outcome.answers.part(1).is_none() => {}
                Ok(_) => complain("example: its Output: matches"),
                Err(why) => complain(format!("warning: {why:#}")),
            }
        }
    }
    outcome.note_on_defaults(case).iter().filter(|_| has_gone_wrong).for_each(complain);
    if outcome.errors.is_empty() {
        printed?;
    }
    Ok(outcome)
}

/// Whether `overrides` leave the case as its snapshot and the site know it.
fn has_own_settings(case: &Case, overrides: &Settings) -> bool {
    let values = |given| case.settings(given).ok().map(|it| (it.steps, it.values));
    values(&Settings::default()) == values(overrides)
}

/// How the answers stand to those that the case has on record, and whether they differ.
fn comparison(case: &Case, overrides: &Settings, outcome: &Outcome) -> Result<(String, bool)> {
    let (path, recorded) = (case.snapshot_in_force(), case.recorded()?);
    if !path.exists() {
        return Ok(("none".into(), false));
    }
    if !has_own_settings(case, overrides) {
        return Ok(("not compared, since it is for other settings".into(), false));
    }
    let has_ended = |part: u8| outcome.answers.part(part).is_some() || outcome.lacks(part);
    let parts = Vec::from_iter(recorded.parts().into_iter().filter(|&part| has_ended(part)));
    let changes = mismatches(&recorded.only(&parts), &outcome.answers.only(&parts));
    let text = match parts[..] {
        _ if !changes.is_empty() => format!("differs from {}\n{changes}", shown(&path)),
        [] => "has no answer to compare".into(),
        [part] => format!("part {part} matches"),
        [1, 2] if outcome.parts == Some(2) => "both parts match".into(),
        _ => format!("parts {} match", parts.iter().join(", ")),
    };
    Ok((text, !changes.is_empty()))
}
