//! The board as text.

use grid_core::text::{self, ParseError};
use grid_core::{Bitmap, Cells, Grid};
use itertools::Itertools;

/// Reads a board: JSON as pasted from LeetCode, rows of `0` and `1`, or a `.#` picture.
///
/// ```
/// use lc289_life::parse_board;
///
/// assert_eq!(parse_board("Input: board = [[0,1],\n  [1,1],]")?, parse_board(".#\n##")?);
/// # anyhow::Ok(())
/// ```
pub fn parse_board(text: &str) -> Result<Bitmap, ParseError> {
    let mut json = Json { text, rest: text };
    let labels = ["input", ":", "board", "="].into_iter().filter(|label| json.eat(label)).count();
    let cells = if labels > 0 || json.rest.starts_with('[') {
        json.board()?
    } else {
        text::grid(text, "0, 1, '.' or '#'", |symbol| match symbol {
            '0' | '.' => Some(false),
            '1' | '#' => Some(true),
            _ => None,
        })?
    };
    Ok(Bitmap::from_grid(&cells, |&alive| alive))
}

/// The board whose top left cell is (0, 0), as compact JSON.
pub(crate) fn to_json(live: &Cells, width: usize, height: usize) -> String {
    let row = format!("[{}]", std::iter::repeat_n('0', width).join(","));
    let mut json = format!("[{}]", std::iter::repeat_n(&row, height).join(","));
    for cell in live.iter() {
        let digit = 2 + cell.y as usize * (row.len() + 1) + 2 * cell.x as usize;
        json.replace_range(digit..=digit, "1");
    }
    json
}

/// Reads exactly two levels of arrays, so there is no recursion for deep nesting to exhaust.
struct Json<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Json<'_> {
    fn board(&mut self) -> Result<Grid<bool>, ParseError> {
        let (mut cells, mut width) = (Vec::new(), None);
        self.array(|json| {
            let (row, before) = (json.rest, cells.len());
            json.array(|json| json.cell().map(|alive| cells.push(alive)))?;
            let found = cells.len() - before;
            match *width.get_or_insert(found) {
                width if width == found => Ok(()),
                width => {
                    let number = before.checked_div(width).unwrap_or(1) + 1;
                    let message = format!("expected {width} cells in row {number}, found {found}");
                    Err(ParseError::at(json.text, row, message))
                }
            }
        })?;
        let _ = self.eat(",") || self.eat(";");
        // The statement's examples go on with the expected output.
        if !self.eat("output") && !self.rest.is_empty() {
            return Err(self.expected("the end of the input"));
        }
        Grid::from_vec(width.unwrap_or(0), cells)
            .map_err(|why| ParseError::at(self.text, self.text.trim_start(), why.to_string()))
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

    fn cell(&mut self) -> Result<bool, ParseError> {
        let alive = self.eat("1");
        if alive || self.eat("0") { Ok(alive) } else { Err(self.expected("0 or 1")) }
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
    fn every_form_gives_the_same_board() {
        let forms = [
            "[[0,1],[1,1]]",
            "\r\n Input: \r\n[\r\n  [0, 1,],\r\n  [1, 1],\r\n] \r\n",
            "Input: board = [[0,1],[1,1]]\nOutput: [[1,1],[1,1]]",
            "board=[[0,1],[1,1]];",
            "[[0 1]\n [1 1]]",
            "01\n11",
            "0 1\n1 1",
            "0,1\n1,1\n",
        ];
        for form in forms {
            assert_eq!(parse_board(form).unwrap().to_string(), ".#\n##\n", "{form:?}");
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
            ("[[10]]", "line 1, column 4: expected ',' or ']', found '0'"),
            ("[[0,,1]]", "line 1, column 5: expected 0 or 1, found ','"),
            ("[[[0]]]", "line 1, column 3: expected 0 or 1, found '['"),
            ("[[1]\n", "line 2, column 1: expected ',' or ']', found the end of the input"),
            ("[[1]]\n[[0]]", "line 2, column 1: expected the end of the input, found '['"),
        ];
        for (text, message) in faults {
            assert_eq!(parse_board(text).unwrap_err().to_string(), message);
        }
    }
}
