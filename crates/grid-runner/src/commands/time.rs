//! `time`: warm medians of parsing and of each part.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use grid_cases::{Case, Outcome, Settings};
use grid_shell::complain;
use itertools::Itertools;
use serde_json::json;

use crate::child::{Job, Oversight, Timing};
use crate::registry::Registry;
use crate::report;

struct Row<'a> {
    case: &'a Case,
    outcome: Outcome,
    timing: Timing,
}

/// Times the cases and returns whether all ran. As JSON, `single` prints an object and no array.
pub fn time(
    registry: &Registry,
    cases: &[Case],
    overrides: &Settings,
    single: bool,
    json: bool,
) -> Result<bool> {
    let programs = registry.programs(&cases.iter().map(|case| &*case.puzzle).collect_vec())?;
    let oversight = Oversight { prints_to_stderr: json, ..Oversight::default() };
    let mut rows = Vec::new();
    for case in cases {
        let program = programs[&*case.puzzle].clone().map_err(|why| anyhow!(why));
        match program
            .and_then(|program| Job { program: &program, case, overrides, oversight }.time())
        {
            Ok((outcome, timing)) => {
                report::warn_of_unread(case, outcome.unread());
                rows.push(Row { case, outcome, timing });
            }
            Err(error) if single => return Err(error),
            Err(error) => complain(format!("error: {error:#}")),
        }
    }
    let text = match json {
        true if single => rows[0].json(),
        true => format!("[{}]", rows.iter().map(Row::json).join(",")),
        false => {
            let header = ["puzzle", "case", "parse", "part 1", "part 2", "together", "runs"];
            report::table(header, &[2, 3, 4, 5, 6], rows.iter().map(Row::cells).collect())
        }
    };
    let printed = writeln!(io::stdout(), "{text}");
    Ok(rows.len() == cases.len() && printed.map(|()| true)?)
}

impl Row<'_> {
    fn json(&self) -> String {
        let [parse, part1, part2, together] =
            self.timing.medians.map(|time| json!(time.as_nanos() as u64));
        report::json_object(&[
            ("puzzle", json!(self.case.puzzle)),
            ("parse_ns", parse),
            ("part1_ns", part1),
            ("part2_ns", part2),
            ("median_ns", together),
        ])
    }

    fn cells(&self) -> [String; 7] {
        let [parse, part1, part2, together] = self.timing.medians.map(report::duration);
        let if_solved = |index: usize, time| match self.outcome.answers.0[index] {
            Some(_) => time,
            None => (if self.outcome.unsolved[index] { "unsolved" } else { "-" }).into(),
        };
        let (puzzle, runs) = (self.case.puzzle.clone(), self.timing.runs.to_string());
        [puzzle, self.case.name(), parse, if_solved(0, part1), if_solved(1, part2), together, runs]
    }
}
