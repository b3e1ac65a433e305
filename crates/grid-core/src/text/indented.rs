//! Readers for text in which the spaces at the start of a line matter.

use std::fmt::Display;

use super::error::ParseError;
use super::lines::parse_line;
use crate::grid::Grid;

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
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Vec<T>, ParseError> {
    let lines = untrimmed_lines(text).filter(|line| !line.is_empty());
    lines.map(|line| parse_line(text, line, &mut parse)).collect()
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
    let (mut width, mut height) = (0, 0);
    for line in untrimmed_lines(text) {
        if let Some(offset) = line.find(char::is_control) {
            return Err(ParseError::expected(
                text,
                &line[offset..],
                "a space or a visible character",
            ));
        }
        (width, height) = (width.max(line.chars().count()), height + 1);
    }
    if height == 0 {
        return Err(ParseError::empty());
    }
    let mut grid = Grid::filled(width, height, ' ')
        .map_err(|why| ParseError::at(text, text, why.to_string()))?;
    for (row, line) in grid.cells_mut().chunks_mut(width).zip(untrimmed_lines(text)) {
        for (cell, symbol) in row.iter_mut().zip(line.chars()) {
            // Web pages indent with spaces that do not break.
            *cell = if symbol.is_whitespace() { ' ' } else { symbol };
        }
    }
    Ok(grid)
}

/// Every line from the first that is not blank to the last, without the spaces at its end.
fn untrimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines =
        text.trim_end().split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(str::trim_end).skip_while(|line| line.is_empty())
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
