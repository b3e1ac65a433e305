//! Readers for text in which the spaces at the start of a line matter.

use std::fmt::Display;

use super::error::ParseError;
use super::grid::all_bytes;
use super::lines::{all_lines, parse_lines};
use crate::error::Error;
use crate::grid::{Grid, check_size};

/// Like [`lines`](super::lines()), but each line keeps its indentation.
///
/// ```
/// use grid_core::text;
///
/// let depth = |line: &str| line.find('-').ok_or("expected an item");
/// assert_eq!(text::indented_lines("  - leaf\r\n\r\n- root\r\n", depth)?, [2, 0]);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn indented_lines<'a, T, E: Display>(
    text: &'a str,
    parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    parse_lines(text, untrimmed_lines(text), parse)
}

/// Reads a drawing, in which every character is a cell, a space too.
///
/// Editors drop spaces at the end of a line, so they do not count, and short rows are filled up
/// with spaces. Blank lines around the drawing are left out. A tab has no certain width, and is
/// an error.
///
/// ```
/// use grid_core::{Point, text};
///
/// let tubes = text::drawing("  |\n  +-A\n")?;
/// assert_eq!(tubes.find('|'), Some(Point::new(2, 0)));
/// assert_eq!(tubes.to_string(), "  |  \n  +-A\n");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn drawing(text: &str) -> Result<Grid<char>, ParseError> {
    let is_cell_or_break = |byte| (b' '..=b'~').contains(&byte) | (byte == b'\n') | (byte == b'\r');
    let is_plain = all_bytes(text.as_bytes(), is_cell_or_break);
    // No grid has as many rows as this takes.
    let (lines, mut width) = (Vec::from_iter(untrimmed_lines(text).take(1 << 23)), 0);
    for line in &lines {
        if !is_plain && let Some(offset) = line.find(char::is_control) {
            let expected = "a space or a visible character";
            return Err(ParseError::expected(text, &line[offset..], expected));
        }
        width = width.max(if is_plain { line.len() } else { line.chars().count() });
    }
    if lines.is_empty() {
        return Err(ParseError::empty());
    }
    let too_large = |why: Error| ParseError::at(text, text, why.to_string());
    check_size(width, lines.len()).map_err(too_large)?;
    let mut cells = Vec::with_capacity(width * lines.len());
    for line in lines {
        let end = cells.len() + width;
        match is_plain {
            true => cells.extend(line.bytes().map(char::from)),
            // Web pages indent with spaces that do not break.
            false => cells.extend(line.chars().map(|it| if it.is_whitespace() { ' ' } else { it })),
        }
        cells.resize(end, ' ');
    }
    Grid::from_vec(width, cells).map_err(too_large)
}

/// Every line from the first that is not blank to the last, without the spaces at its end.
fn untrimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    all_lines(text.trim_end()).map(str::trim_end).skip_while(|line| line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_read_like_the_clean_one() {
        let forms = [
            " a\n\nb c",
            "\n \n a  \r\n\r\nb c \r\n\r\n",
            " a\r\rb c\r",
            "\u{a0}a\r\r\n \r\r\nb c",
        ];
        for form in forms {
            assert_eq!(drawing(form).unwrap().to_string(), " a \n   \nb c\n", "{form:?}");
        }
    }

    #[test]
    fn faults_name_their_place_and_cause() {
        let huge = format!("{}{}#", "#".repeat(1 << 15), "\n".repeat(1 << 14));
        let faults = [(" \n", 1, "empty"), ("a\n\tb", 2, "found '\\t'"), (&huge, 1, "limit")];
        for (text, line, cause) in faults {
            let error = drawing(text).unwrap_err();
            assert!(error.line() == line && error.message().contains(cause), "{error}");
        }
        assert_eq!(indented_lines("1\n\n 2", str::parse::<u8>).unwrap_err().line(), 3);
    }
}
