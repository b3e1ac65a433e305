//! Times as a table and as JSON.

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
    outcome: Outcome,
    pub timing: Timing,
}

pub fn text(rows: &[Row]) -> String {
    let header = ["puzzle", "case", "parse", "part 1", "part 2", "together", "runs"];
    let cells = |row: &Row| {
        let [parse, part1, part2, together] = row.times();
        let runs = row.timing.runs.to_string();
        [row.puzzle.clone(), row.input.clone(), parse, part1, part2, together, runs]
    };
    report::table(header, &[2, 3, 4, 5, 6], rows.iter().map(cells).collect())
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

    /// Joins the row of a part 2 that has an input of its own. Parsing then counts for both.
    pub fn with_second_part(mut self, second: Self) -> Self {
        let ([parse, part1, _, together], more) = (self.timing.medians, second.timing.medians);
        self.timing.medians = [parse + more[0], part1, more[2], together + more[3]];
        self.timing.runs = self.timing.runs.min(second.timing.runs);
        self.outcome.answers.set(2, second.outcome.answers.part(2).map(String::from));
        self.outcome.unsolved[1] = second.outcome.unsolved[1];
        Self { input: format!("{} + {}", self.input, second.input), ..self }
    }

    pub fn json(&self) -> String {
        let [parse, part1, part2, together] =
            self.timing.medians.map(|time| time.as_nanos() as u64);
        let row = object! {
            puzzle: self.puzzle.as_str(),
            parse_ns: parse,
            part1_ns: part1,
            part2_ns: part2,
            median_ns: together,
        };
        row.dump()
    }

    /// Parse, part 1, part 2, and all three together.
    pub fn times(&self) -> [String; 4] {
        let mut times = self.timing.medians.map(report::duration);
        for part in (1..=2).filter(|&part| self.outcome.answers.part(part).is_none()) {
            times[usize::from(part)] = report::no_answer(&self.outcome, part);
        }
        times
    }
}
