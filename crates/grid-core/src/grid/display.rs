//! A grid as text.

use std::fmt::{self, Display};

use super::Grid;

/// Writes a line a row. Cells of one character are joined, and longer ones stand in columns.
///
/// ```
/// # use grid_core::text;
/// let bytes = text::bytes("#.\n.d")?;
/// assert_eq!(bytes.to_string(), " 35  46\n 46 100\n");
/// assert_eq!(bytes.map(|&byte| char::from(byte)).to_string(), "#.\n.d\n");
/// # anyhow::Ok(())
/// ```
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let longest = self.values().map(|cell| cell.to_string().chars().count()).max().unwrap_or(0);
        for row in self.rows() {
            for (x, cell) in row.iter().enumerate() {
                let cell = cell.to_string();
                let gap = longest.saturating_sub(cell.chars().count());
                write!(out, "{}{cell}", " ".repeat(gap + usize::from(longest > 1 && x > 0)))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
