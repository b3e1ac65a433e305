//! Matrices as LeetCode writes them.

use std::fmt::Display;

use super::error::ParseError;
use super::example::{Example, rows_start};
use super::values::Reader;
use crate::grid::Grid;

/// Reads an array of arrays, such as `[[1,-2],[3,4]]` or `[["X","."],[".","X"]]`.
///
/// `parse` gets each cell without its quotes. A row may also be a string, with a cell for each
/// character. An example can be pasted whole, as plain text or Markdown: `Example 1:`, `Input:`,
/// the matrix's name and other arguments such as `k = 2` are skipped, and so is all from `Output`
/// on. Two matrices are an error, and so are two examples. [`arguments`](super::arguments) reads
/// every argument.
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
    let (mut cells, mut example) = (Vec::new(), Example::new(text));
    let mut reader = Reader::new(text, find_matrix(&mut example));
    let start = rows_start(reader.rest);
    let width = read_rows(&mut reader, &mut |place, cell| {
        cells.push(parse(cell).map_err(|why| ParseError::at(text, place, format!("{why:#}")))?);
        Ok(())
    })?;
    example.rest = reader.rest;
    while let Some(name) = example.next_name() {
        // Beside an array of arrays, an array of strings is a list of words.
        let is_nested = |start| matches!(start, Some('[' | '{'));
        let other = rows_start(example.rest);
        if is_nested(other) || matches!(other, Some('"' | '\'')) && !is_nested(start) {
            let message = "this is a second matrix; keep just one, or use text::arguments";
            return Err(ParseError::at(text, example.rest, message));
        }
        let value = example.skip_value();
        if name.is_empty() && value.starts_with(['[', '{']) && value.split(',').count() == width {
            let message = "this may be a row; put it in the matrix, or write `name =` before it";
            return Err(ParseError::at(text, value, message));
        }
    }
    example.finish()?;
    Grid::from_vec(width, cells)
        .map_err(|why| ParseError::at(text, text.trim_start(), why.to_string()))
}

/// Receives each cell: first the text from where it stands, for errors, and then its content.
type Sink<'a> = dyn FnMut(&str, &str) -> Result<(), ParseError> + 'a;

/// The text from the matrix on, or from where one was expected.
fn find_matrix<'a>(example: &mut Example<'a>) -> &'a str {
    let mut unnamed = None;
    while let Some(name) = example.next_name() {
        if rows_start(example.rest).is_some() {
            return example.rest;
        }
        unnamed = unnamed.or(name.is_empty().then_some(example.rest));
        example.skip_value();
        example.allow_words();
    }
    unnamed.unwrap_or(example.rest)
}

/// Returns the width.
fn read_rows(reader: &mut Reader, sink: &mut Sink) -> Result<usize, ParseError> {
    let (mut width, mut number) = (None, 0);
    reader.array(|reader| {
        let (row, found) = (reader.rest, read_row(reader, sink)?);
        let width = *width.get_or_insert(found);
        number += 1;
        if found != width {
            let message = format!("expected {width} cells in row {number}, found {found}");
            return Err(ParseError::at(reader.text, row, message));
        }
        Ok(())
    })?;
    Ok(width.unwrap_or(0))
}

/// Reads a list of cells, or a string with a cell for each character. Returns their number.
fn read_row(reader: &mut Reader, sink: &mut Sink) -> Result<usize, ParseError> {
    let mut count = 0;
    let mut add = |place, cell: &str| sink(place, cell).map(|()| count += 1);
    match reader.rest.starts_with(['"', '\'']) {
        true => reader.string(&mut |place, symbol| add(place, symbol.encode_utf8(&mut [0; 4])))?,
        false => reader.array(|reader| add(reader.rest, &reader.cell()?))?,
    }
    Ok(count)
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
            "int[][] mat = {{1,-2},\n {30,4}};",
            "vector<vector<int>> mat = { {1,-2}, {30,4} };",
            "[[1,-2],[30,4]]\n-3\n\"word\"\n[0,1,2]\ntrue",
            "2\n[0,1]\n[[1,-2],[30,4]]",
            "示例 1：\n输入：k = 1，mat = [[1,-2],[30,4]]，n = 2\n输出：7\n解释：无",
            "k = 3 and mat = [[1,-2],[30,4]] and n = 2",
            "Input: mat = [[1,-2],[30,4]]\nOutput: 7\nExplanation:\nInput: a small one",
            "Input: mat = [[1,-2],[30,4]]\nOutput: 7\nExplanation:\nInput:\n1 0\n0 1",
            "Input: mat = [[1,-2],[30,4]]\nOutput: 7\nOutput is 7 because\nInput a = 3 gives",
            "Expected input: moves = ^>v<<, expected = 3, d = {}, mat = [[1,-2],[30,4]]",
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
            (
                "a = [[1]], b = [[2]]",
                "line 1, column 16: this is a second matrix; keep just one, or use text::arguments",
            ),
            (
                "[[1],[2]]\n[3]",
                "line 2, column 1: this may be a row; put it in the matrix, or write `name =` before it",
            ),
            ("[[0,1]]\n01", "line 2, column 1: expected the end of the input, found '0'"),
            ("[[1]],\n[3]", "line 2, column 1: expected the end of the input, found '['"),
            ("{{1},[2]}", "line 1, column 6: expected '{', found '['"),
            ("01\n10", "line 1, column 1: expected '[', found '0'"),
            (
                "Input: [[1]]\nOutput: 1\n\nExample 2:\n**Input:** a = [[2]]",
                "line 5, column 1: this starts a second example; give each a file of its own, such as \
                 example2.txt",
            ),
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
