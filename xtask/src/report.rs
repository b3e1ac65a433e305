//! Tables, times and differences, as people read them.

use std::time::Duration;

use grid_shell::printable;
use itertools::{EitherOrBoth, Itertools};

const ANSWER_WIDTH: usize = 16;
const DIFF_WIDTH: usize = 76;
const DIFF_LINES: usize = 20;

/// Aligned columns under a header; those in `numeric` are aligned to the right.
pub fn table<const N: usize>(
    header: [&str; N],
    numeric: &[usize],
    rows: Vec<[String; N]>,
) -> String {
    let one_line = |cell: String| printable(&cell).replace(['\n', '\t'], " ");
    let rows = [header.map(String::from)]
        .into_iter()
        .chain(rows)
        .map(|row| row.map(one_line))
        .collect_vec();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = (0..N).map(width).collect_vec();
    let line = |row: &[String; N]| {
        let mut cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if numeric.contains(&column) {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

pub fn shortened(answer: &str) -> String {
    match answer.trim_end().lines().count() {
        0 | 1 => excerpt(answer.trim_end(), 0, ANSWER_WIDTH),
        lines => format!("({lines} lines)"),
    }
}

/// Three significant digits.
pub fn duration(time: Duration) -> String {
    let nanoseconds = time.as_nanos() as f64;
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let Some((size, unit)) = units.into_iter().find(|(size, _)| nanoseconds >= *size) else {
        return format!("{nanoseconds} ns");
    };
    let value = nanoseconds / size;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// The lines that differ, marked `-` and `+`. A long line is cut to where it starts to differ.
pub fn diff(old: &str, new: &str) -> String {
    let pairs = old.lines().zip_longest(new.lines());
    let changed = pairs.filter(|pair| !matches!(pair, EitherOrBoth::Both(a, b) if a == b));
    let mut lines = changed.flat_map(|pair| {
        let (old, new) = pair.or("", "");
        let alike = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
        let start = if alike < DIFF_WIDTH - 10 { 0 } else { alike - DIFF_WIDTH / 2 };
        let marked = |mark, line| format!("  {mark} {}", excerpt(line, start, DIFF_WIDTH));
        let (old, new) = pair.left_and_right();
        old.map(|old| marked('-', old)).into_iter().chain(new.map(|new| marked('+', new)))
    });
    let shown = lines.by_ref().take(DIFF_LINES).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n  and {more} more lines"),
    }
}

/// At most `width` characters from character `start` on, with `…` for what is left out.
fn excerpt(line: &str, start: usize, width: usize) -> String {
    let rest = (start > 0).then_some('…').into_iter().chain(line.chars().skip(start));
    let mut symbols = rest.take(width + 1).collect_vec();
    if symbols.len() > width {
        symbols.splice(width - 1.., ['…']);
    }
    symbols.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_shows_where_a_long_line_changed() {
        let line = |digit| format!("same\n{0}{digit}{0}", "0".repeat(500));
        let [before, after] = [38, 35].map(|zeros| "0".repeat(zeros));
        assert_eq!(
            diff(&line(1), &line(2)),
            format!("  - …{before}1{after}…\n  + …{before}2{after}…")
        );
    }

    #[test]
    fn times_have_three_digits() {
        let times = [999, 1234, 56_780_000, 123_400_000_000].map(Duration::from_nanos);
        assert_eq!(times.map(duration), ["999 ns", "1.23 µs", "56.8 ms", "123 s"]);
    }
}
