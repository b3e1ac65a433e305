//! Reads boards of live and dead cells, in the forms that people write them.

use super::error::ParseError;
use super::grid::grid;
use super::matrix::matrix;
use crate::bits::Bitmap;

/// Reads a board of two states: a [`matrix`] or a [`grid`] of `0` and `1`, or a `.#` picture.
///
/// ```
/// use grid_core::text;
///
/// assert_eq!(text::board("Input: board = [[0,1],\n  [1,1],]")?, text::board(".#\n##")?);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn board(text: &str) -> Result<Bitmap, ParseError> {
    // A bracket after nothing but cells is a slip in a grid.
    let is_json = text.split_once(['[', '{']).is_some_and(|(before, _)| {
        before.contains(char::is_alphabetic) || !before.contains(['0', '1', '.', '#'])
    });
    let cells = if is_json {
        matrix(text, |cell| match cell {
            "0" => Ok(false),
            "1" => Ok(true),
            _ => Err(format!("expected 0 or 1, found '{:.20}'", cell.escape_debug().to_string())),
        })?
    } else {
        grid(text, "0, 1, '.' or '#'", |symbol| match symbol {
            '0' | '.' => Some(false),
            '1' | '#' => Some(true),
            _ => None,
        })?
    };
    Ok(Bitmap::from_grid(&cells, |&alive| alive))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_board() {
        let forms = [
            "[[0,1],[1,1]]",
            "\r\n Input: \r\n[\r\n  [0, 1,],\r\n  [1, 1],\r\n] \r\n",
            "Input: board = [[0,1],[1,1]]\nOutput: [[1,1],[1,1]]",
            "Example 1:\n\n\nInput: board = [[0,1],[1,1]]",
            "## Example 1\n**Input:** board = [[0,1],[1,1]], k = 1",
            "board=[[0,1],[1,1]];",
            "[[0 1]\n [1 1]]",
            "{{0,1},{1,1}}",
            "01\n11",
            "0 1\n1 1",
            "0,1\n1,1\n",
        ];
        for form in forms {
            assert_eq!(board(form).unwrap().to_string(), ".#\n##\n", "{form:?}");
        }
    }

    #[test]
    fn faults_name_their_place_and_cause() {
        let faults = [
            ("", "line 1, column 1: the input is empty"),
            ("[]", "line 1, column 1: the grid is empty"),
            ("[[],[]]", "line 1, column 1: the grid is empty"),
            ("[[0,1],\n [1]]", "line 2, column 2: expected 2 cells in row 2, found 1"),
            ("[[0,2]]", "line 1, column 5: expected 0 or 1, found '2'"),
            ("[[10]]", "line 1, column 3: expected 0 or 1, found '10'"),
            ("[[0,,1]]", "line 1, column 5: expected a cell, found ','"),
            ("[[[0]]]", "line 1, column 3: expected a cell, found '['"),
            ("[[1]\n", "line 2, column 1: expected ',' or ']', found the end of the input"),
            (
                "[[1]]\n[[0]]",
                "line 2, column 1: this is a second matrix; keep just one, or use text::arguments",
            ),
        ];
        for (text, message) in faults {
            assert_eq!(board(text).unwrap_err().to_string(), message);
        }
    }
}
