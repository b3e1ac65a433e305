//! Tables, times and warnings, as the commands print them.

use std::io;
use std::ops::Range;
use std::time::Duration;

use grid_cases::{Answers, Case, excerpt};
use grid_core::Answer;
use grid_shell::{complain, output_is_closed, printable};
use itertools::Itertools;
use jzon::JsonValue;

/// The most characters that [`shortened`] gives.
pub const ANSWER_WIDTH: usize = 16;
/// The most characters that [`duration`] gives.
pub const TIME_WIDTH: usize = 7;

/// The units of time, in nanoseconds.
const UNITS: [(f64, &str); 4] = [(1e9, "s"), (1e6, "ms"), (1e3, "µs"), (1.0, "ns")];

/// The layout of a table, whose lines can then be printed one by one.
pub struct Columns {
    widths: Vec<usize>,
    /// The indices of the columns that are aligned to the right.
    numeric: Range<usize>,
}

impl Columns {
    pub fn fitting(rows: &[Vec<String>], numeric: Range<usize>) -> Self {
        let width = |column: usize| {
            rows.iter().map(|row| one_line(&row[column]).chars().count()).max().unwrap_or(0)
        };
        Self { widths: (0..rows[0].len()).map(width).collect(), numeric }
    }

    pub fn line(&self, row: &[String]) -> String {
        let cell = |(column, text): (usize, &String)| {
            let (text, width) = (one_line(text), self.widths[column]);
            match self.numeric.contains(&column) {
                true => format!("{text:>width$}"),
                false => format!("{text:width$}"),
            }
        };
        row.iter().enumerate().map(cell).join("  ").trim_end().to_owned()
    }
}

/// A row with a cell for each of `count` parts, between the cells `before` and `after`.
pub fn row(before: &[&str], count: u8, cell: impl Fn(u8) -> String, after: &[&str]) -> Vec<String> {
    let owned = |cells: &[&str]| cells.iter().map(|&cell| cell.into()).collect_vec();
    [owned(before), (1..=count).map(cell).collect(), owned(after)].concat()
}

pub fn heading(part: u8) -> String {
    format!("part {part}")
}

/// Adds the fields `part1` and so on, for `count` parts.
pub fn add_answers(object: &mut JsonValue, count: u8, answers: &Answers) {
    (1..=count).for_each(|part| object[format!("part{part}")] = answers.part(part).into());
}

pub fn one_line(cell: &str) -> String {
    printable(cell).replace(['\n', '\t'], " ")
}

/// Aligned columns under a header; those in `numeric` are aligned to the right.
pub fn table(
    header: Vec<String>,
    numeric: Range<usize>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let rows = [header].into_iter().chain(rows).collect_vec();
    let columns = Columns::fitting(&rows, numeric);
    rows.iter().map(|row| columns.line(row)).join("\n")
}

pub fn shortened(answer: &str) -> String {
    match answer.trim_end().lines().count() {
        0 | 1 => excerpt(answer.trim_end(), 0, ANSWER_WIDTH),
        lines => format!("({lines} lines)"),
    }
}

/// A time with its unit, to three significant digits.
pub fn duration(time: Duration) -> String {
    let nanoseconds = time.as_nanos() as f64;
    let Some((size, unit)) = UNITS[..3].iter().find(|(size, _)| nanoseconds >= *size) else {
        return format!("{nanoseconds} ns");
    };
    let value = nanoseconds / size;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// Reads what [`duration`] gives.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let (value, unit) = text.split_whitespace().collect_tuple()?;
    let size = UNITS.iter().find(|it| it.1 == unit)?.0;
    Some(Duration::from_nanos((value.parse::<f64>().ok()? * size).round() as u64))
}

/// What stands in place of an answer, where a part gave `blank` or did not end.
pub fn no_answer(blank: Option<&Answer>) -> &'static str {
    match blank {
        Some(&Answer::UNSOLVED) => "unsolved",
        Some(&Answer::NONE) => "no answer",
        _ => "-",
    }
}

/// Fails as a write would if nobody reads our results any more, which ends the command quietly.
pub fn check_reader() -> io::Result<()> {
    if output_is_closed() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
}

/// A warning for each setting that nothing asked for, since it is probably a typing error.
pub fn unread_warnings(case: &Case, keys: &[String]) -> Vec<String> {
    let warning =
        |key| format!("warning: {}: no part that ran reads the setting {key}", case.source());
    keys.iter().map(warning).collect()
}

pub fn warn_of_unread(case: &Case, keys: &[String]) {
    unread_warnings(case, keys).iter().for_each(complain);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_digits() {
        let times = [999, 1234, 56_780_000, 123_400_000_000].map(Duration::from_nanos);
        assert_eq!(times.map(duration), ["999 ns", "1.23 µs", "56.8 ms", "123 s"]);
        let read = times.map(|time| parse_duration(&duration(time)).unwrap().as_nanos());
        assert_eq!(read, [999, 1230, 56_800_000, 123_000_000_000]);
    }
}
