//! `run`: solves one input.

use std::io::{self, Write};

use anyhow::Result;
use grid_cases::{Case, Event, Outcome, Settings, diff, shown, snapshot};
use grid_shell::{complain, printable};
use serde_json::json;

use crate::child::{Job, Oversight};
use crate::registry::Registry;
use crate::report;

pub fn run(registry: &Registry, case: &Case, overrides: &Settings, json: bool) -> Result<bool> {
    let program = registry.program(&case.puzzle)?;
    complain(format!("input: {}", case.source()));
    let oversight = Oversight { prints_to_stderr: json, ..Oversight::default() };
    let mut printed = Ok(());
    let outcome =
        Job { program: &program, case, overrides, oversight }.solve(&mut |event| match event {
            Event::Part { part, answer: Ok(answer), .. } if !json => {
                let entry = snapshot::entry(*part, answer.as_deref().unwrap_or("unsolved"));
                printed = writeln!(io::stdout(), "{}", printable(&entry));
            }
            Event::Part { answer: Err(why), .. } | Event::Refused(why) => {
                complain(format!("error: {why}"));
            }
            _ => {}
        });
    if outcome.parsed {
        if json {
            let [part1, part2] = &outcome.answers.0;
            printed = writeln!(io::stdout(), "{}", json!({ "part1": part1, "part2": part2 }));
        }
        report::warn_of_unread(case, outcome.unread());
        complain(format!("time: {}", report::duration(outcome.time)));
        let comparison = comparison(case, overrides, &outcome);
        complain(format!("snapshot: {}", comparison.unwrap_or_else(|error| format!("{error:#}"))));
    }
    Ok(outcome.errors.is_empty() && printed.map(|()| true)?)
}

/// How the answers stand to those that the case has on record.
fn comparison(case: &Case, overrides: &Settings, outcome: &Outcome) -> Result<String> {
    let path = case.snapshot_path();
    let Some(recorded) = snapshot::read(&path)? else { return Ok("none".into()) };
    let (own, used) = (case.settings(&Settings::default())?, case.settings(overrides)?);
    if (own.steps, &own.values) != (used.steps, &used.values) {
        return Ok("not compared, since it is for other settings".into());
    }
    let has_ended =
        |part: u8| outcome.answers.part(part).is_some() || outcome.unsolved[usize::from(part - 1)];
    let is_comparable = |part: &u8| has_ended(*part) && recorded.part(*part).is_some();
    let parts: Vec<u8> = (1..=2).filter(is_comparable).collect();
    let changes = diff(&recorded.only(&parts), &outcome.answers.only(&parts));
    Ok(match parts[..] {
        _ if !changes.is_empty() => format!("differs from {}\n{changes}", shown(&path)),
        [] => "has no answer to compare".into(),
        [part] => format!("part {part} matches"),
        _ => "both parts match".into(),
    })
}
