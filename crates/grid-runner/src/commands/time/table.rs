//! Times as a table and as JSON.

use std::iter::zip;
use std::time::Duration;

use grid_cases::Outcome;
use itertools::Itertools;
use jzon::object;

use crate::child::Timing;
use crate::report;
use crate::select::Choice;

/// The times of one puzzle.
pub struct Row {
    pub puzzle: String,
    /// The name of the input, or those of the inputs.
    pub input: String,
    pub outcome: Outcome,
    timing: Timing,
}

pub fn text(rows: &[Row]) -> String {
    let parts = rows.iter().map(Row::parts).fold(2, u8::max);
    let header =
        report::row(&["puzzle", "case", "parse"], parts, report::heading, &["together", "runs"]);
    let cells = |row: &Row| {
        let names = vec![row.puzzle.clone(), row.input.clone()];
        [names, row.times(parts), vec![row.timing.runs.to_string()]].concat()
    };
    report::table(header, 2..usize::MAX, rows.iter().map(cells))
}

impl Row {
    pub fn new(Choice { case, overrides }: &Choice, outcome: Outcome, timing: Timing) -> Self {
        let steps = overrides.steps.map(|steps| format!("steps={steps}"));
        let part = overrides.part.filter(|_| case.only_part() != overrides.part);
        let values = overrides.values.iter().map(|(key, value)| format!("{key}={value}"));
        let changes = values.chain(steps).chain(part.map(|it| format!("part={it}"))).join(",");
        let input = case.name() + if changes.is_empty() { "" } else { " with " } + &changes;
        Self { puzzle: case.puzzle.clone(), input, outcome, timing }
    }

    /// Joins the row of a later part that has an input of its own. Parsing then counts for each.
    pub fn joined(mut self, later: Self) -> Self {
        zip(&mut self.timing.medians, later.timing.medians).for_each(|(sum, time)| *sum += time);
        self.timing.runs = self.timing.runs.min(later.timing.runs);
        self.outcome.answers.0.extend(later.outcome.answers.0);
        self.outcome.blanks.extend(later.outcome.blanks);
        Self { input: format!("{} + {}", self.input, later.input), ..self }
    }

    pub fn parts(&self) -> u8 {
        self.timing.medians.len() as u8 - 2
    }

    pub fn together(&self) -> Duration {
        self.timing.medians[usize::from(self.parts()) + 1]
    }

    pub fn json(&self) -> String {
        let phases =
            report::row(&["parse"], self.parts(), |part| format!("part{part}"), &["median"]);
        let mut row = object! { puzzle: self.puzzle.as_str() };
        for (phase, time) in zip(phases, &self.timing.medians) {
            row[phase + "_ns"] = (time.as_nanos() as u64).into();
        }
        row.dump()
    }

    /// The cells for parsing, for this many `parts`, and for all of those together.
    pub fn times(&self, parts: u8) -> Vec<String> {
        let time = |phase| report::duration(self.timing.medians[usize::from(phase)]);
        let cell = |part| match self.outcome.answers.part(part) {
            Some(_) => time(part),
            None => report::no_answer(self.outcome.blanks.get(&part)).into(),
        };
        report::row(&[&time(0)], parts, cell, &[&report::duration(self.together())])
    }
}
