//! The table of times in Markdown, which is written and read back.

use std::time::Duration;

use grid_cases::PARTS;
use itertools::Itertools;

use super::table::Row;
use crate::report;

/// One puzzle's line in the table.
pub struct Line {
    pub puzzle: String,
    /// The cell that names the input, so that an example's time cannot pass for a real one.
    pub input: String,
    parts: u8,
    together: Duration,
    text: String,
}

impl Line {
    /// The link is relative to the workspace's top folder.
    pub fn of(row: &Row) -> Self {
        let (puzzle, input) = (row.puzzle.clone(), escaped(&row.input));
        let (name, times) = (escaped(&puzzle), row.times(row.parts()).join(" | "));
        let text = format!("| [{name}](crates/{puzzle}) | {input} | {times} |");
        Self { puzzle, input, parts: row.parts(), together: row.together(), text }
    }

    /// Whether `text` is meant as a puzzle's line, by its link.
    pub fn is_one(text: &str) -> bool {
        text.trim_start().starts_with('|') && text.contains("](crates/")
    }

    /// Reads a line, which a formatter may have padded.
    pub fn parse(text: &str) -> Option<Self> {
        let cells = text.trim().strip_suffix('|')?.split_once("](crates/")?.1;
        let (puzzle, cells) = cells.split_once(')')?;
        // An input's name may hold an escaped bar, which is set aside as a line feed.
        let cells = cells.replace(r"\|", "\n");
        let [_, input, _, parts @ .., together] = &cells.split('|').collect_vec()[..] else {
            return None;
        };
        Some(Self {
            puzzle: puzzle.into(),
            input: input.trim().replace('\n', r"\|"),
            parts: PARTS[1..].iter().copied().find(|&count| usize::from(count) == parts.len())?,
            together: report::parse_duration(together)?,
            text: text.trim().into(),
        })
    }

    /// The line in a table that has columns for this many `parts`.
    fn widened(&self, parts: u8) -> String {
        let last_cell = self.text[..self.text.len() - 1].rfind('|').unwrap_or(0);
        let (start, end) = self.text.split_at(last_cell);
        format!("{start}{}{end}\n", "| - ".repeat(usize::from(parts - self.parts)))
    }
}

pub fn table(lines: &[Line]) -> String {
    let parts = lines.iter().map(|line| line.parts).fold(2, u8::max);
    format!(
        "| Puzzle | Input | Parse |{} Together |\n\
         |---|---|--:|{}--:|\n\
         {}| **Total** | | |{} **{}** |",
        (1..=parts).map(|part| format!(" Part {part} |")).join(""),
        "--:|".repeat(parts.into()),
        lines.iter().map(|line| line.widened(parts)).join(""),
        " |".repeat(parts.into()),
        report::duration(lines.iter().map(|line| line.together).sum())
    )
}

/// `text` with nothing in it that Markdown would act on.
fn escaped(text: &str) -> String {
    let escape =
        |symbol| r"\`*_~[]<>|&$".contains(symbol).then_some('\\').into_iter().chain([symbol]);
    report::one_line(text).chars().flat_map(escape).collect()
}
