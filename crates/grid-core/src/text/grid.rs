//! Reads grids that have a character for each cell.

use fearless_simd::prelude::*;
use itertools::Itertools;

use super::error::ParseError;
use super::example::refuse_example;
use super::lines::{is_break, is_separator, offset, split_line, trimmed_lines};
use crate::bits::{dispatch, load_bytes, low_bits, vectorised};
use crate::grid::Grid;

/// Characters that are never cells: the zero-width space and the byte-order mark, which come along
/// unseen when text is copied, and the stand-in for bytes that were not valid text.
const INVISIBLE: [char; 3] = ['\u{200B}', '\u{FEFF}', char::REPLACEMENT_CHARACTER];

/// Ends the error for a row in which what was taken for a separator may be meant as a cell.
const KEEPING_SEPARATORS: &str =
    "; if spaces, commas or the like are cells, read with text::drawing";

/// Reads rows of one-character cells, joined or with spaces, commas or semicolons between them.
///
/// `cell` gives a character's value, or `None` if it is no cell; `expected` names the cells in
/// the error. Lines without cells are skipped. But in a `.#` picture, white space that could stand
/// for left-out dots is an error. A separator that `cell` accepts is a cell, except for white space
/// at either end of a row, which only [`drawing`](super::drawing) keeps.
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
    let value = |symbol| cell(symbol).expect("it was a cell a moment ago");
    if let Some((width, bytes)) = plain_rows(text, |_| true)
        && cell(bytes[0].into()).is_some()
    {
        // The first cell stands in for any stray, since a loop with no early exit is much faster.
        let mut has_strays = false;
        let cells = bytes.iter().map(|&byte| {
            cell(char::from(byte & 0x7F)).unwrap_or_else(|| {
                has_strays = true;
                value(bytes[0].into())
            })
        });
        let cells = cells.collect();
        if !has_strays {
            return sized(text, width, cells);
        }
    }
    let (width, cells) = any_rows(text, expected, &|symbol| cell(symbol).is_some())?;
    sized(text, width, cells.chars().map(value).collect())
}

/// Reads a [`grid`] of the digits 0 to 9.
pub fn digits(text: &str) -> Result<Grid<u8>, ParseError> {
    let (width, mut cells) = ascii_rows(text, "a digit", |byte| byte.is_ascii_digit())?;
    cells.iter_mut().for_each(|cell| *cell -= b'0');
    sized(text, width, cells)
}

/// Reads a [`grid`] of any characters.
///
/// Spaces, commas, semicolons and double quotes only stand between cells, so `S #` is a row of two.
/// Where they are cells, use [`drawing`](super::drawing), which keeps every character.
///
/// ```
/// use grid_core::{Point, text};
///
/// assert_eq!(text::chars("S.#\n.é#")?[Point::new(1, 1)], 'é');
/// assert_eq!((text::chars("S #\n. E")?.width(), text::drawing("S #\n. E")?.width()), (2, 3));
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn chars(text: &str) -> Result<Grid<char>, ParseError> {
    if let Some((width, cells)) = plain_rows(text, is_cell_byte) {
        return sized(text, width, cells.iter().map(|&byte| byte.into()).collect());
    }
    let is_cell = |symbol: char| match u8::try_from(symbol) {
        Ok(byte @ ..0x80) => is_cell_byte(byte),
        _ => !symbol.is_whitespace() && !symbol.is_control() && !INVISIBLE.contains(&symbol),
    };
    grid(text, "a visible character", |symbol| is_cell(symbol).then_some(symbol))
}

/// Like [`chars`], for ASCII alone, at a byte a cell.
///
/// Spaces, commas, semicolons and double quotes only stand between cells, so `4,7` is a row of two.
/// [`drawing`](super::drawing) keeps them all as cells. So does [`tiles`], except for spaces, if they
/// are among the symbols that it is given.
///
/// ```
/// use grid_core::{Point, text};
///
/// assert_eq!(text::bytes("ab\nyz")?[Point::new(1, 1)] - b'a', 25);
/// assert_eq!((text::bytes("4,7\n1,*")?.width(), text::tiles("4,7\n1,*", ",*147")?.width()), (2, 3));
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn bytes(text: &str) -> Result<Grid<u8>, ParseError> {
    let (width, cells) = ascii_rows(text, "an ASCII character", is_cell_byte)?;
    sized(text, width, cells)
}

/// Like [`bytes`], for a map whose cells must each be one of `symbols`.
///
/// There must be symbols, and all must be visible ASCII. A comma, a semicolon or a double quote among
/// them is a cell, and no separator.
///
/// ```
/// use grid_core::{Point, text};
///
/// assert_eq!(text::tiles("S.#\n..E", "#.SE")?.find(b'E'), Some(Point::new(2, 1)));
///
/// let error = text::tiles("/.\n.x", "./").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected '.' or '/', found 'x'");
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn tiles(text: &str, symbols: &str) -> Result<Grid<u8>, ParseError> {
    if symbols.is_empty() || !symbols.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "tiles are visible ASCII; for others use text::grid or text::drawing";
        return Err(ParseError::at(text, text, message));
    }
    if let Some((width, cells)) = joined_rows(text.trim())
        && are_all_among(&cells, symbols.as_bytes())
    {
        return sized(text, width, cells);
    }
    let expected = one_of(&symbols.chars().collect_vec());
    let (width, cells) = any_rows(text, &expected, &|symbol| symbols.contains(symbol))?;
    sized(text, width, cells.into_bytes())
}

fn are_all_among(cells: &[u8], symbols: &[u8]) -> bool {
    dispatch!(simd => {
        let mut strays = 0;
        for chunk in cells.chunks(64) {
            let bytes = load_bytes(simd, chunk);
            let mut known = bytes.simd_eq(symbols[0]);
            for &symbol in &symbols[1..] {
                known |= bytes.simd_eq(symbol);
            }
            strays |= low_bits(chunk.len()) & !known.to_bitmask();
        }
        strays == 0
    })
}

/// The symbols as an error names them: `'a', 'b' or 'c'`.
pub(super) fn one_of(symbols: &[char]) -> String {
    let mut names = symbols.iter().map(|symbol| format!("{symbol:?}"));
    let last = names.next_back().unwrap_or_default();
    if symbols.len() < 2 { last } else { format!("{} or {last}", names.join(", ")) }
}

#[inline(always)]
fn is_cell_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b',') & (byte != b';') & (byte != b'"')
}

fn sized<T>(text: &str, width: usize, cells: Vec<T>) -> Result<Grid<T>, ParseError> {
    Grid::from_vec(width, cells).map_err(|why| ParseError::at(text, text, why.to_string()))
}

/// The width and the cells of a grid whose cells are all ASCII.
fn ascii_rows(
    text: &str,
    expected: &str,
    is_cell: impl Fn(u8) -> bool,
) -> Result<(usize, Vec<u8>), ParseError> {
    if let Some(rows) = plain_rows(text, &is_cell) {
        return Ok(rows);
    }
    let (width, cells) = any_rows(text, expected, &|symbol| symbol.try_into().is_ok_and(&is_cell))?;
    Ok((width, cells.into_bytes()))
}

/// The fast path: the width and the cells, if the text is just rows of visible ASCII cells.
///
/// The rows are joined first and checked afterwards, in one loop that has no branch and no row
/// ends to mind, so it becomes vector code.
fn plain_rows(text: &str, is_cell: impl Fn(u8) -> bool) -> Option<(usize, Vec<u8>)> {
    let (width, cells) = joined_rows(text.trim())?;
    all_bytes(&cells, |byte| byte.is_ascii_graphic() & is_cell(byte)).then_some((width, cells))
}

/// Whether all `bytes` pass `test`. It does not stop at a stray, so that it becomes vector code.
pub(super) fn all_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    vectorised(
        #[inline(always)]
        || bytes.iter().fold(true, |all, &byte| all & test(byte)),
    )
}

/// The first line's length and the text without line endings, if one follows at each such length.
fn joined_rows(text: &str) -> Option<(usize, Vec<u8>)> {
    let width = Some(split_line(text).0.len()).filter(|&width| width > 0)?;
    let (mut cells, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    loop {
        let (row, ending) = rest.split_at_checked(width)?;
        cells.extend_from_slice(row);
        rest = match ending {
            [] => return Some((width, cells)),
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => rest,
            _ => return None,
        };
    }
}

/// The general path: the width and the cells, however the rows are spaced, or else the fault.
fn any_rows(
    text: &str,
    expected: &str,
    is_cell: &dyn Fn(char) -> bool,
) -> Result<(usize, String), ParseError> {
    refuse_example(text)?;
    let (mut width, mut cells) = (None, String::with_capacity(text.len()));
    let mut has_separators = false;
    for row in trimmed_lines(text) {
        let (start, is_joined) = (cells.len(), row.chars().all(is_cell));
        if is_joined {
            cells.push_str(row);
        } else {
            push_separated(text, row, expected, is_cell, &mut cells)?;
            has_separators = true;
        }
        let found = cells[start..].chars().count();
        if found == 0 {
            continue;
        }
        let width = *width.get_or_insert(found);
        if found != width {
            let note = if is_joined { "" } else { " between spaces or separators" };
            let advice = if has_separators { KEEPING_SEPARATORS } else { "" };
            let message =
                format!("expected {width} cells as in the first row, found {found}{note}{advice}");
            return Err(ParseError::at(text, row, message));
        }
    }
    let width = width.ok_or_else(ParseError::empty)?;
    if !is_cell(' ') {
        check_blanks(text, &cells, width)?;
    }
    Ok((width, cells))
}

/// Refuses white space that may stand for the dead cells of a `.#` picture with these `cells`.
///
/// With no dots at all, that is a gap in a row, or a row that is indented unlike the first. If no
/// row ends in a dot, the last dots may have been left out, so an empty line may be a row.
fn check_blanks(text: &str, cells: &str, width: usize) -> Result<(), ParseError> {
    if !cells.bytes().all(|cell| matches!(cell, b'.' | b'#'))
        || cells.as_bytes().chunks(width).any(|row| row.ends_with(b"."))
    {
        return Ok(());
    }
    let (has_dots, mut first_indentation) = (cells.contains('.'), None);
    for row in trimmed_lines(text).filter(|row| !row.contains([',', ';'])) {
        let before = text[..offset(text, row)].chars().rev();
        let indentation = before.take_while(|&symbol| !is_break(symbol)).count();
        let is_even = indentation == *first_indentation.get_or_insert(indentation);
        if row.is_empty() || !has_dots && (row.contains(char::is_whitespace) || !is_even) {
            let message = "the white space here could be cells or layout; \
                remove it, or write a '.' for each empty cell";
            return Err(ParseError::at(text, row, message));
        }
    }
    Ok(())
}

/// Appends the cells of a row that has separators. There `10` could be one cell or two, so it is
/// refused.
fn push_separated(
    text: &str,
    row: &str,
    expected: &str,
    is_cell: &dyn Fn(char) -> bool,
    cells: &mut String,
) -> Result<(), ParseError> {
    let stray = |symbol| !is_cell(symbol) && !is_separator(symbol) && symbol != '"';
    if let Some(offset) = row.find(stray) {
        return Err(ParseError::expected(text, &row[offset..], expected));
    }
    let (mut after_cell, mut after_comma) = (false, true);
    for (offset, symbol) in row.trim_end_matches([',', ';']).char_indices() {
        let fault = |expected| {
            let plain = ParseError::expected(text, &row[offset..], expected);
            let message = plain.message().to_owned() + KEEPING_SEPARATORS;
            Err(ParseError::at(text, &row[offset..], message))
        };
        match is_cell(symbol) {
            true if after_cell => return fault("a separator, as elsewhere in this row"),
            true => {
                cells.push(symbol);
                (after_cell, after_comma) = (true, false);
            }
            // A spreadsheet may quote every cell.
            false if symbol.is_whitespace() || symbol == '"' => after_cell = false,
            false if after_comma => return fault(expected),
            false => (after_cell, after_comma) = (false, true),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{at_every_level, random_grid, seeded, side};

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
    fn white_space_that_could_be_cells_is_refused() {
        let unclear = [("# #\n# #", 1), ("###\n\n###", 2), ("#\n #\n  #", 2), ("#.#\n\n.##", 2)];
        for (picture, line) in unclear {
            let error = bytes(picture).unwrap_err();
            assert!(error.line() == line && error.message().contains("white space"), "{error}");
        }
        for block in ["\n ##\r\n ## \n\n", "#, #\n#, #"] {
            assert_eq!(bytes(block), bytes("##\n##"));
        }
        assert_eq!(bytes("#.\n\n.#"), bytes("#.\n.#"));
        assert_eq!(bytes(". #\n # #"), bytes(".#\n##"));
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

        #[test]
        fn the_fast_path_agrees_with_the_general_one(
            (width, height, seed) in (side(), 1..6_usize, any::<u64>()),
            ending in prop::sample::select(&["\n", "\r\n"]),
            damage in prop::option::of((any::<prop::sample::Index>(), "[ x\r\né0,]?", 0..2_usize)),
        ) {
            let drawn = random_grid(width, height, seed, 10);
            let mut text = drawn.to_string().replace('\n', ending);
            match damage {
                Some((at, stray, lost)) => {
                    let at = at.index(text.len());
                    text.replace_range(at..at + lost, &stray);
                }
                None => {
                    assert!(plain_rows(&text, is_cell_byte).is_some());
                    assert_eq!(digits(&text), Ok(drawn));
                }
            }
            assert_eq!(grid(&text, "a digit", |cell| Some(cell.to_digit(10)? as u8)), digits(&text));
            at_every_level(|| {
                let tiles = tiles(&text, "0123456789").map(|tiles| tiles.map(|tile| tile - b'0'));
                assert_eq!(tiles.ok(), digits(&text).ok());
            });
            for is_cell in [is_cell_byte, |byte: u8| byte.is_ascii_digit()] {
                let general = any_rows(&text, "", &|symbol| symbol.try_into().is_ok_and(is_cell));
                let general = general.map(|(width, cells)| (width, cells.into_bytes()));
                at_every_level(|| assert_eq!(ascii_rows(&text, "", is_cell), general));
            }
        }
    }

    #[test]
    fn a_separator_that_may_be_a_cell_names_the_reader_that_keeps_it() {
        for text in ["S #.\n..#E", "S..\n# E", "S #\n#.E", "a,,\n,,b"] {
            let error = chars(text).unwrap_err();
            assert!(error.message().contains("text::drawing"), "{error}");
            assert_eq!(crate::text::drawing(text).unwrap().to_string().trim_end(), text);
        }
        assert!(!chars("ab\nc").unwrap_err().message().contains("drawing"));
    }

    #[test]
    fn tiles_that_cannot_be_read_are_an_error() {
        for symbols in ["", "# ", "é"] {
            assert!(tiles("#", symbols).unwrap_err().message().contains("visible ASCII"));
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
