//! The board as text.

use grid_core::Cells;
use grid_core::prelude::*;
use text::ParseError;

/// Reads a board: JSON as pasted from LeetCode, rows of `0` and `1`, or a `.#` picture.
///
/// ```
/// use lc289_life::parse_board;
///
/// assert_eq!(parse_board("Input: board = [[0,1],\n  [1,1],]")?, parse_board(".#\n##")?);
/// # anyhow::Ok(())
/// ```
pub fn parse_board(text: &str) -> Result<Bitmap, ParseError> {
    text::board(text)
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
