//! The table of times in Markdown, which is written and read back.

use std::time::Duration;

use itertools::Itertools;

use super::table::Row;
use crate::report;

/// One puzzle's line in the table.
pub struct Line {
    pub puzzle: String,
    /// The cell that names the input, so that an example's time cannot pass for a real one.
    pub input: String,
    together: Duration,
    text: String,
}

impl Line {
    /// The link is relative to the workspace's top folder.
    pub fn of(row: &Row) -> Self {
        let (puzzle, input) = (row.puzzle.clone(), escaped(&row.input));
        let (name, times) = (escaped(&puzzle), row.times().join(" | "));
        let text = format!("| [{name}](crates/{puzzle}) | {input} | {times} |");
        Self { puzzle, input, together: row.timing.medians[3], text }
    }

    /// Whether `text` is meant as a puzzle's line, by its link.
    pub fn is_one(text: &str) -> bool {
        text.trim_start().starts_with('|') && text.contains("](crates/")
    }

    /// Reads a line, which a formatter may have padded.
    pub fn parse(text: &str) -> Option<Self> {
        let cells = text.trim().strip_suffix('|')?.split_once("](crates/")?.1;
        let (puzzle, cells) = cells.split_once(')')?;
        // An input's name may hold an escaped bar, so the times are taken from the right.
        let (together, _, _, _, input) =
            cells.split_once('|')?.1.rsplitn(5, '|').collect_tuple()?;
        let (together, text) = (report::parse_duration(together)?, text.trim().into());
        Some(Self { puzzle: puzzle.into(), input: input.trim().into(), together, text })
    }
}

pub fn table(lines: &[Line]) -> String {
    format!(
        "| Puzzle | Input | Parse | Part 1 | Part 2 | Together |\n\
         |---|---|--:|--:|--:|--:|\n\
         {}| **Total** | | | | | **{}** |",
        lines.iter().map(|line| line.text.clone() + "\n").join(""),
        report::duration(lines.iter().map(|line| line.together).sum())
    )
}

/// `text` with nothing in it that Markdown would act on.
fn escaped(text: &str) -> String {
    let escape =
        |symbol| r"\`*_~[]<>|&$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    report::one_line(text).chars().flat_map(escape).collect()
}
