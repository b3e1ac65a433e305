//! Rows of one-character cells.

use super::error::ParseError;
use super::lines::{is_separator, trimmed_lines};
use crate::grid::Grid;

/// What comes along unseen when text is copied or files are joined, and what stands for bytes that
/// were no text.
const INVISIBLE: [char; 3] = ['\u{200B}', '\u{FEFF}', char::REPLACEMENT_CHARACTER];

/// Reads rows of one-character cells, joined or with spaces, commas or semicolons between them.
///
/// `cell` gives a character's value, or `None` if it is no cell; `expected` names the cells in
/// the error. Lines without cells are skipped.
///
/// ```
/// use grid_core::text;
///
/// let wall = |symbol| "o#".find(symbol);
/// assert_eq!(text::grid("o#\n#o", "o or #", wall)?, text::grid(" o, #\r\n #, o", "", wall)?);
///
/// let error = text::grid("o#\n#x", "o or #", wall).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected o or #, found 'x'");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn grid<T>(
    text: &str,
    expected: &str,
    cell: impl Fn(char) -> Option<T>,
) -> Result<Grid<T>, ParseError> {
    read(text, expected, &cell, |byte| cell(byte.into()).expect("it was a cell a moment ago"))
}

/// [`grid`], with `value` as a quicker form of `cell` for a byte that is known to be a cell.
fn read<T>(
    text: &str,
    expected: &str,
    cell: impl Fn(char) -> Option<T>,
    value: impl Fn(u8) -> T,
) -> Result<Grid<T>, ParseError> {
    let mut cells = Vec::with_capacity(text.len());
    let (mut width, rest) = push_clean_rows(text, &cell, value, &mut cells);
    for row in trimmed_lines(rest) {
        let start = cells.len();
        let is_joined = push_joined(row, &cell, &mut cells);
        if !is_joined {
            cells.truncate(start);
            push_separated(text, row, expected, &cell, &mut cells)?;
        }
        let found = cells.len() - start;
        if found == 0 {
            continue;
        }
        let width = *width.get_or_insert(found);
        if found != width {
            let note = if is_joined { "" } else { " between spaces or separators" };
            let message =
                format!("expected {width} cells as in the first row, found {found}{note}");
            return Err(ParseError::at(text, row, message));
        }
    }
    let width = width.ok_or_else(ParseError::empty)?;
    Grid::from_vec(width, cells).map_err(|why| ParseError::at(text, text, why.to_string()))
}

/// Reads a [`grid`] of the digits 0 to 9.
pub fn digits(text: &str) -> Result<Grid<u8>, ParseError> {
    let cell = |symbol: char| symbol.is_ascii_digit().then(|| symbol as u8 - b'0');
    read(text, "a digit", cell, |byte| byte - b'0')
}

/// Reads a [`grid`] of any characters.
///
/// Spaces, commas, semicolons and double quotes only stand between cells. Where they are cells,
/// use [`drawing`](super::drawing).
///
/// ```
/// use grid_core::{Point, text};
///
/// assert_eq!(text::chars("S.#\n.é#")?[Point::new(1, 1)], 'é');
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn chars(text: &str) -> Result<Grid<char>, ParseError> {
    let cell = |symbol: char| {
        let is_cell = match u8::try_from(symbol) {
            Ok(byte @ ..0x80) => is_cell_byte(byte),
            _ => !symbol.is_whitespace() && !symbol.is_control() && !INVISIBLE.contains(&symbol),
        };
        is_cell.then_some(symbol)
    };
    read(text, "a visible character", cell, char::from)
}

/// Like [`chars`], for ASCII alone, at a byte a cell.
///
/// ```
/// use grid_core::{Point, text};
///
/// assert_eq!(text::bytes("ab\nyz")?[Point::new(1, 1)] - b'a', 25);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn bytes(text: &str) -> Result<Grid<u8>, ParseError> {
    let cell = |symbol: char| symbol.try_into().ok().filter(|&byte| is_cell_byte(byte));
    read(text, "an ASCII character", cell, |byte| byte)
}

#[inline]
fn is_cell_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b',') & (byte != b';') & (byte != b'"')
}

/// Reads the leading rows that are just cells in ASCII, each in two loops without a branch, which
/// become vector code. Returns their width, if there are any, and the rest of the text.
fn push_clean_rows<'a, T>(
    text: &'a str,
    cell: impl Fn(char) -> Option<T>,
    value: impl Fn(u8) -> T,
    cells: &mut Vec<T>,
) -> (Option<usize>, &'a str) {
    let width = text.bytes().take_while(u8::is_ascii_graphic).count();
    let is_clean = |byte: u8| byte.is_ascii_graphic() & cell(char::from(byte & 0x7F)).is_some();
    let mut rest = text.as_bytes();
    while let Some((row @ [_, ..], [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
        rest.split_at_checked(width)
        && row.iter().fold(true, |clean, &byte| clean & is_clean(byte))
    {
        cells.extend(row.iter().map(|&byte| value(byte)));
        rest = after;
    }
    ((!cells.is_empty()).then_some(width), &text[text.len() - rest.len()..])
}

fn push_joined<T>(row: &str, cell: impl Fn(char) -> Option<T>, cells: &mut Vec<T>) -> bool {
    row.chars().all(|symbol| cell(symbol).map(|value| cells.push(value)).is_some())
}

/// In a row with separators, `10` could be one cell or two, so it is refused.
fn push_separated<T>(
    text: &str,
    row: &str,
    expected: &str,
    cell: impl Fn(char) -> Option<T>,
    cells: &mut Vec<T>,
) -> Result<(), ParseError> {
    let stray = |symbol| cell(symbol).is_none() && !is_separator(symbol) && symbol != '"';
    if let Some(offset) = row.find(stray) {
        return Err(ParseError::expected(text, &row[offset..], expected));
    }
    let (mut after_cell, mut after_comma) = (false, true);
    for (offset, symbol) in row.trim_end_matches([',', ';']).char_indices() {
        let fault = |expected| Err(ParseError::expected(text, &row[offset..], expected));
        match cell(symbol) {
            Some(_) if after_cell => return fault("a separator, as elsewhere in this row"),
            Some(value) => {
                cells.push(value);
                (after_cell, after_comma) = (true, false);
            }
            // A spreadsheet may quote every cell.
            None if symbol.is_whitespace() || symbol == '"' => after_cell = false,
            None if after_comma => return fault(expected),
            None => (after_cell, after_comma) = (false, true),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn pasted_forms_read_like_the_clean_one() {
        let clean = digits("12\n34\n").unwrap();
        let forms = [
            "12\r\n34",
            "12\r34\r",
            "12\r\r\n34\r\r\n",
            "\n\n  12 \n\t34\u{a0}\n\n",
            "1 2\n3\t4",
            "1,2,\n3, 4",
            "1;2\n3;4",
            "12\n \n34",
            "\"1\",\"2\"\n3,4\n,\n",
        ];
        for form in forms {
            assert_eq!(digits(form).as_ref(), Ok(&clean), "{form:?}");
        }
    }

    #[test]
    fn any_visible_character_is_a_cell() {
        for form in ["a#\n^.\n", "a#\r\n^ .", "a,#\n^,.\n", "\"a\";\"#\"\n^.\n"] {
            assert_eq!(chars(form).unwrap().to_string(), "a#\n^.\n", "{form:?}");
            assert_eq!(bytes(form), Ok(chars(form).unwrap().map(|&symbol| symbol as u8)));
        }
        assert_eq!(bytes("ab\naé\n").unwrap_err().column(), 2);
        for stray in ['\0', '\u{1b}', '\u{200B}', '\u{FEFF}'] {
            assert_eq!(chars(&format!("ab\na{stray}\n")).unwrap_err().line(), 2);
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        /// After a blank line, every row is read the careful way.
        #[test]
        fn clean_rows_read_like_any_others(text in "([0-9]{3}\r?\n){0,4}[0-9 ,xé\r\n]{0,9}") {
            let careful = digits(&format!("\n{text}"));
            let careful = careful.map_err(|e| (e.line().max(2) - 1, e.column()));
            prop_assert_eq!(digits(&text).map_err(|e| (e.line(), e.column())), careful);
        }
    }

    #[test]
    fn faults_name_their_place_and_cause() {
        let faults = [
            (" \n", 1, 1, "empty"),
            ("12\n3\n", 2, 1, "expected 2 cells"),
            ("123\n4 6\n", 2, 1, "found 2 between spaces"),
            ("\r\n12\r\n 3é", 3, 3, "found 'é'"),
            ("12\r3x", 2, 2, "found 'x'"),
            ("1 2 3\n10 2", 2, 2, "separator"),
            ("1,2\n1,,2", 2, 3, "found ','"),
            ("1\x002\0", 1, 2, "UTF-16"),
        ];
        for (text, line, column, cause) in faults {
            let error = digits(text).unwrap_err();
            assert_eq!((error.line(), error.column()), (line, column), "{text:?}");
            assert!(error.message().contains(cause), "{error}");
        }
    }
}
