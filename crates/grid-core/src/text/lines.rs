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
    parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    parse_lines(text, trimmed_lines(text), parse)
}

/// Parses each of `lines` that is not empty. They are slices of `text`.
pub(super) fn parse_lines<'a, T, E: Display>(
    text: &str,
    lines: impl Iterator<Item = &'a str>,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    let parse = |line| parse(line).map_err(|why| fault_in_line(text, line, &format!("{why:#}")));
    lines.filter(|line| !line.is_empty()).map(parse).collect()
}

/// The error for a `message` about `line`. A reader that was given just that line reports its
/// fault in line 1, so such a place is translated to the whole `text`.
fn fault_in_line(text: &str, line: &str, message: &str) -> ParseError {
    let placed = message.strip_prefix("line 1, column ").and_then(|rest| {
        let (column, cause) = rest.split_once(": ")?;
        let before = line.chars().take(column.parse::<usize>().ok()?.checked_sub(1)?);
        Some((&line[before.map(char::len_utf8).sum()..], cause))
    });
    let (place, cause) = placed.unwrap_or((line, message));
    ParseError::at(text, place, cause)
}

/// Every line as it stands, blank ones included.
#[inline]
pub(super) fn all_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = (!text.is_empty()).then(|| split_line(text))?;
        Some(line)
    })
}

/// Every line from the first that is not blank to the last, as a trimmed slice of `text`.
#[inline]
pub(super) fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    all_lines(text.trim()).map(str::trim)
}

/// The first line of `text`, and what follows its line ending.
#[inline]
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let (line, ending) = text.split_at(line_length(text.as_bytes()));
    let length = match ending.as_bytes() {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        // A file converted to CRLF twice has two CRs before each LF.
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    };
    (line, &ending[length..])
}

/// The number of bytes before the first LF or CR, found eight bytes at a time.
#[inline]
fn line_length(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    // Subtracting 1 from a zero byte sets its top bit. The borrow can only disturb later bytes.
    let zero_bytes = |word: u64| word.wrapping_sub(EACH_BYTE) & !word & (EACH_BYTE << 7);
    let (words, tail) = bytes.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let equal_to = |byte: u8| zero_bytes(u64::from_le_bytes(word) ^ (EACH_BYTE * byte as u64));
        let ends = equal_to(b'\n') | equal_to(b'\r');
        if ends != 0 {
            return 8 * index + ends.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn is_break(symbol: char) -> bool {
    matches!(symbol, '\n' | '\r')
}

/// Whether `symbol` may stand between the items of a line.
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';') || symbol.is_whitespace()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn lines_agree_with_splitting(text in "([a \t\x0B\x0Cé\u{10A}]{0,20}[\n\r]{0,3}){0,5}") {
            let plain = text.trim().replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
            prop_assert!(trimmed_lines(&text).eq(plain.lines().map(str::trim)));
        }
    }
}
