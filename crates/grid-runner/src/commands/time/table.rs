//! Times as a table, as Markdown and as JSON.

use std::time::Duration;

use grid_cases::{Case, Outcome};
use itertools::Itertools;
use jzon::object;

use crate::child::Timing;
use crate::report;

pub struct Row<'a> {
    pub case: &'a Case,
    pub outcome: Outcome,
    pub timing: Timing,
}

pub fn text(rows: &[Row]) -> String {
    let header = ["puzzle", "case", "parse", "part 1", "part 2", "together", "runs"];
    let cells = |row: &Row| {
        let [parse, part1, part2, together] = row.times();
        let runs = row.timing.runs.to_string();
        [row.case.puzzle.clone(), row.case.name(), parse, part1, part2, together, runs]
    };
    report::table(header, &[2, 3, 4, 5, 6], rows.iter().map(cells).collect())
}

/// The links are relative to the workspace's top folder. The input is named, so that the time of
/// a small example cannot pass for that of a real one.
pub fn markdown(rows: &[Row]) -> String {
    let line = |Row { case, .. }: &Row, times: [String; 4]| {
        let (puzzle, input) = (escaped(&case.puzzle), escaped(&case.name()));
        format!("| [{puzzle}](crates/{}) | {input} | {} |\n", case.puzzle, times.join(" | "))
    };
    let total: Duration = rows.iter().map(|row| row.timing.medians[3]).sum();
    format!(
        "| Puzzle | Input | Parse | Part 1 | Part 2 | Together |\n\
         |---|---|--:|--:|--:|--:|\n\
         {}| **Total** | | | | | **{}** |",
        rows.iter().map(|row| line(row, row.times())).join(""),
        report::duration(total)
    )
}

/// `text` with nothing in it that Markdown would act on.
fn escaped(text: &str) -> String {
    let escape =
        |symbol| r"\`*_~[]<>|&$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    report::one_line(text).chars().flat_map(escape).collect()
}

impl Row<'_> {
    pub fn json(&self) -> String {
        let [parse, part1, part2, together] =
            self.timing.medians.map(|time| time.as_nanos() as u64);
        let row = object! {
            puzzle: self.case.puzzle.as_str(),
            parse_ns: parse,
            part1_ns: part1,
            part2_ns: part2,
            median_ns: together,
        };
        row.dump()
    }

    /// Parse, part 1, part 2, and all three together.
    fn times(&self) -> [String; 4] {
        let mut times = self.timing.medians.map(report::duration);
        for part in (1..=2).filter(|&part| self.outcome.answers.part(part).is_none()) {
            times[usize::from(part)] = report::no_answer(&self.outcome, part);
        }
        times
    }
}
