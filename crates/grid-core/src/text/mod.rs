//! Reads text as people paste it, and says where it is wrong.
//!
//! Lines may end in LF, CRLF or CR. Indentation, trailing spaces, blank lines around the input
//! and a missing final newline change nothing.

mod error;
mod grid;
mod sums;

use std::fmt::Display;

pub use error::ParseError;
pub use grid::{digits, grid, picture};
pub use sums::{Lexicon, line_sums};

/// Parses each line that is not blank, trimmed, and gives a failure its line number.
///
/// ```
/// use grid_core::text;
///
/// assert_eq!(text::lines(" 1\r\n\r\n 2", str::parse::<u8>)?, [1, 2]);
/// assert_eq!(text::lines("1\nx\n", str::parse::<u8>).unwrap_err().line(), 2);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn lines<'a, T, E: Display>(
    text: &'a str,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    trimmed_lines(text)
        .filter(|line| !line.is_empty())
        .map(|line| parse(line).map_err(|why| ParseError::at(text, line, format!("{why:#}"))))
        .collect()
}

/// Every line from the first that is not blank to the last, as a trimmed slice of `text`.
#[inline]
fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, ending) = rest.split_at(end.or((!rest.is_empty()).then_some(rest.len()))?);
        // A file converted to CRLF twice has two CRs before each LF.
        let crlf = ["\n", "\r\n", "\r\r\n"].iter().find_map(|crlf| ending.strip_prefix(crlf));
        rest = crlf.or(ending.get(1..)).unwrap_or(ending);
        Some(line.trim())
    })
}

/// Whether `symbol` may stand between the items of a line.
fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}
