//! Matrices as LeetCode writes them.

use std::fmt::Display;

use super::error::ParseError;
use super::example::Example;
use crate::grid::Grid;

/// Reads an array of arrays, such as `[[1,-2],[3,4]]` or `[["X","."],[".","X"]]`.
///
/// `parse` gets each cell without its quotes. A row may also be a string, with a cell for each
/// character. An example can be pasted whole, as plain text or Markdown: `Example 1:`, `Input:`,
/// the matrix's name and other arguments such as `k = 2` are skipped, and so is all from `Output`
/// on. Two matrices are an error.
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
    let width = Reader::new(text).matrix(&mut |place, cell| {
        cells.push(parse(cell).map_err(|why| ParseError::at(text, place, format!("{why:#}")))?);
        Ok(())
    })?;
    Grid::from_vec(width, cells)
        .map_err(|why| ParseError::at(text, text.trim_start(), why.to_string()))
}

/// Receives each cell: first the text from where it stands, for errors, and then its content.
type Sink<'a> = dyn FnMut(&str, &str) -> Result<(), ParseError> + 'a;

/// A cursor in the text. It reads exactly two levels of arrays, so deep nesting cannot overflow the
/// stack.
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    example: Example<'a>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let example = Example::new(text);
        Self { text, rest: example.matrix(), example }
    }

    /// Returns the width.
    fn matrix(&mut self, sink: &mut Sink) -> Result<usize, ParseError> {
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
        self.example.check_rest(self.rest)?;
        Ok(width.unwrap_or(0))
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
        let ends = |symbol: char| match symbol {
            '\\' => self.example.is_escaped(),
            _ => matches!(symbol, ',' | '[' | ']') || symbol.is_whitespace(),
        };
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
        if !self.eat(b'[') {
            return Err(self.expected("'['"));
        }
        while !self.eat(b']') {
            item(self)?;
            // A space will do for a comma, as NumPy prints it.
            let spaced = self.rest.starts_with(char::is_whitespace);
            if !self.eat(b',') && !self.rest.starts_with(']') && (!spaced || self.rest.is_empty()) {
                return Err(self.expected("',' or ']'"));
            }
        }
        Ok(())
    }

    /// Skips what stands between tokens, and then `token` if it is there.
    #[inline]
    fn eat(&mut self, token: u8) -> bool {
        self.rest = self.example.skip_layout(self.rest);
        self.rest.strip_prefix(char::from(token)).map(|rest| self.rest = rest).is_some()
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
            "### Example 1\n\n**Input:** mat = `[[1,-2],[30,4]]`  \n**Output:** `[[7]]`",
            "- __Input__: *mat* = \\[\\[1,-2\\],\\[30,4\\]\\]\n- __Output__: 7",
            "Example 1:\n![a 2 by 2 grid](a.png)\n>Input: mat = [[1,-2],\n> [30,4]]\n> Output: 7",
            "<pre>\n<strong>Input:</strong> mat = [[1,-2],[30,4]]\n</pre>",
            "Input: mat = [[1,-2],[30,4]], k = 1, word = \"a, b]\", words = [\"a\"], from = [0,1]",
            "Input: n = 2, from = [0,1], word = '[[', mat = [[1,-2],[30,4]]\nExplanation: none",
            "Input:\nk =\n1\nmat =\n[[1,-2],[30,4]]\nblocked = []\n",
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
            ("[[1]], k", "line 1, column 8: expected the end of the input, found 'k'"),
            ("a = [[1]], b = [[2]]", "line 1, column 16: this is a second matrix; keep just one"),
            ("Input: k = 1\nOutput: [[1]]", "line 2, column 1: expected '[', found 'O'"),
            (
                "> **Input:** [[1],\n> [1,2]]",
                "line 2, column 3: expected 1 cells in row 2, found 2",
            ),
        ];
        for (text, message) in faults {
            assert_eq!(matrix(text, str::parse::<u8>).unwrap_err().to_string(), message);
        }
    }
}
