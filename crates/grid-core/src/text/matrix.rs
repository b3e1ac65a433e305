//! Matrices as LeetCode writes them.

use std::fmt::Display;

use super::error::ParseError;
use crate::grid::Grid;

/// Reads an array of arrays, such as `[[1,-2],[3,4]]` or `[["X","."],[".","X"]]`.
///
/// `parse` gets each cell without its quotes. A row may also be a string, with a cell for each
/// character. An example can be pasted whole: `Example 1:`, `Input:` and a name with its `=` are
/// skipped, and so is all from `Output` on.
///
/// ```
/// use grid_core::text;
///
/// let heights = text::matrix("Input: heights = [[1,-2],[30,4]]\nOutput: 2", str::parse::<i32>)?;
/// assert_eq!(heights.values().max(), Some(&30));
///
/// let board = text::matrix(r#"[["X","."],[".","X"]]"#, str::parse::<char>)?;
/// assert_eq!(board, text::matrix(r#"["X.",".X"]"#, str::parse::<char>)?);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn matrix<T, E: Display>(
    text: &str,
    mut parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Grid<T>, ParseError> {
    let mut cells = Vec::new();
    let width = Reader { text, rest: text }.matrix(&mut |place, cell| {
        cells.push(parse(cell).map_err(|why| ParseError::at(text, place, format!("{why:#}")))?);
        Ok(())
    })?;
    Grid::from_vec(width, cells)
        .map_err(|why| ParseError::at(text, text.trim_start(), why.to_string()))
}

/// Takes a cell's place in the text, and the cell.
type Sink<'a> = dyn FnMut(&str, &str) -> Result<(), ParseError> + 'a;

/// Reads exactly two levels of arrays, so there is no recursion for deep nesting to exhaust.
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Returns the width.
    fn matrix(&mut self, sink: &mut Sink) -> Result<usize, ParseError> {
        self.skip_labels();
        let (mut width, mut number) = (None, 0);
        self.array(|reader| {
            let (row, found) = (reader.rest, reader.row(sink)?);
            let width = *width.get_or_insert(found);
            number += 1;
            if found != width {
                let message = format!("expected {width} cells in row {number}, found {found}");
                return Err(ParseError::at(reader.text, row, message));
            }
            Ok(())
        })?;
        let _ = self.eat(",") || self.eat(";");
        if !self.eat("output") && !self.rest.is_empty() {
            return Err(self.expected("the end of the input"));
        }
        Ok(width.unwrap_or(0))
    }

    fn skip_labels(&mut self) {
        if self.eat("example") {
            self.rest =
                self.rest.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
            self.eat(":");
        }
        // `Input`, and then the matrix's name.
        for _ in 0..2 {
            let start = self.rest.trim_start();
            let name = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
            if !start.starts_with(|digit: char| digit.is_ascii_digit()) {
                self.rest = name;
            }
            let _ = self.eat(":") || self.eat("=");
        }
    }

    /// Returns the number of cells.
    fn row(&mut self, sink: &mut Sink) -> Result<usize, ParseError> {
        let mut count = 0;
        if self.rest.starts_with(['"', '\'']) {
            self.string(|place, symbol| {
                count += 1;
                sink(place, symbol.encode_utf8(&mut [0; 4]))
            })?;
        } else {
            self.array(|reader| {
                count += 1;
                reader.cell(sink)
            })?;
        }
        Ok(count)
    }

    fn cell(&mut self, sink: &mut Sink) -> Result<(), ParseError> {
        let place = self.rest;
        if place.starts_with(['"', '\'']) {
            let mut cell = String::new();
            self.string(|_, symbol| {
                cell.push(symbol);
                Ok(())
            })?;
            return sink(place, &cell);
        }
        let ends = |symbol: char| matches!(symbol, ',' | '[' | ']') || symbol.is_whitespace();
        let (cell, rest) = place.split_at(place.find(ends).unwrap_or(place.len()));
        if cell.is_empty() {
            return Err(self.expected("a cell"));
        }
        self.rest = rest;
        sink(place, cell)
    }

    /// Gives `each` the place and the character of all that stands between two quotes.
    fn string(
        &mut self,
        mut each: impl FnMut(&'a str, char) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let mut symbols = self.rest.chars();
        let quote = symbols.next();
        loop {
            self.rest = symbols.as_str();
            let symbol = match symbols.next() {
                None | Some('\n' | '\r') => return Err(self.expected("a closing quote")),
                end if end == quote => break,
                Some('\\') => {
                    let after = symbols.as_str();
                    let escaped = symbols.next().filter(|symbol| "\\/\"'".contains(*symbol));
                    let expected = "a quote, '/' or '\\' after the '\\'";
                    escaped.ok_or_else(|| ParseError::expected(self.text, after, expected))?
                }
                Some(symbol) => symbol,
            };
            each(self.rest, symbol)?;
        }
        self.rest = symbols.as_str();
        Ok(())
    }

    fn array(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        if !self.eat("[") {
            return Err(self.expected("'['"));
        }
        while !self.eat("]") {
            item(self)?;
            // A space will do for a comma, as NumPy prints it.
            let spaced = self.rest.starts_with(char::is_whitespace);
            if !self.eat(",") && !self.rest.starts_with(']') && (!spaced || self.rest.is_empty()) {
                return Err(self.expected("',' or ']'"));
            }
        }
        Ok(())
    }

    /// Skips white space, and then `token` in either letter case if it is there.
    #[inline]
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let split = self.rest.split_at_checked(token.len());
        let found = split.filter(|(start, _)| start.eq_ignore_ascii_case(token));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> ParseError {
        ParseError::expected(self.text, self.rest, what)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_forms_read_like_the_clean_one() {
        let forms = [
            "[[1,-2],[30,4]]",
            "Example:\n\nInput: \n[\n  [1, -2,],\n  [30, 4],\n]\n",
            "Example\u{a0}12:\r\n\r\nInput: input_2 = [[1,-2],[30,4]]\r\nOutput: [7]\r\nExplanation",
            "mat=[['1',\"-2\"],[30,4]];",
            "[[ 1 -2]\n [30  4]]",
        ];
        for form in forms {
            assert_eq!(
                matrix(form, str::parse),
                Ok(Grid::from_vec(2, vec![1, -2, 30, 4]).unwrap())
            );
        }
    }

    #[test]
    fn quotes_hold_any_character() {
        for form in [r#"[["]", ",", " "], ["\\", '"', "\""]]"#, r#"["], ", "\\\"\""]"#] {
            assert_eq!(matrix(form, str::parse::<char>).unwrap().to_string(), "], \n\\\"\"\n");
        }
    }

    #[test]
    fn faults_name_their_place_and_cause() {
        let faults = [
            (" ", "line 1, column 1: the input is empty"),
            ("[[],[]]", "line 1, column 1: the grid is empty"),
            ("12 [[1]]", "line 1, column 1: expected '[', found '1'"),
            ("[[0,1],\n [1]]", "line 2, column 2: expected 2 cells in row 2, found 1"),
            ("[[0,256]]", "line 1, column 5: number too large to fit in target type"),
            ("[\"1x\"]", "line 1, column 4: invalid digit found in string"),
            ("[[0,,1]]", "line 1, column 5: expected a cell, found ','"),
            ("[[[0]]]", "line 1, column 3: expected a cell, found '['"),
            ("[[\"1]]\n", "line 1, column 7: expected a closing quote, found the end of the line"),
            ("[[1]\n", "line 2, column 1: expected ',' or ']', found the end of the input"),
            ("[[1]], k = 2", "line 1, column 8: expected the end of the input, found 'k'"),
        ];
        for (text, message) in faults {
            assert_eq!(matrix(text, str::parse::<u8>).unwrap_err().to_string(), message);
        }
    }
}
