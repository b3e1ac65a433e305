//! Splits text into lines, whichever line endings it has.

use std::fmt::Display;

use super::error::ParseError;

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
        .map(|line| parse_line(text, line, &mut parse))
        .collect()
}

pub(super) fn parse_line<'a, T, E: Display>(
    text: &str,
    line: &'a str,
    parse: impl FnOnce(&'a str) -> Result<T, E>,
) -> Result<T, ParseError> {
    parse(line).map_err(|why| fault_in_line(text, line, &format!("{why:#}")))
}

/// A reader that saw only `line` calls it line 1, so the place in its message is moved to `text`.
fn fault_in_line(text: &str, line: &str, message: &str) -> ParseError {
    let placed = message.strip_prefix("line 1, column ").and_then(|rest| {
        let (column, cause) = rest.split_once(": ")?;
        let before = line.chars().take(column.parse::<usize>().ok()?.checked_sub(1)?);
        Some((&line[before.map(char::len_utf8).sum()..], cause))
    });
    let (place, cause) = placed.unwrap_or((line, message));
    ParseError::at(text, place, cause)
}

/// Every line from the first that is not blank to the last, as a trimmed slice of `text`.
#[inline]
pub(super) fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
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
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}
