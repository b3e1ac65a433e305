//! Reads a run of arrows.

use super::error::ParseError;
use super::lines::is_separator;
use crate::geometry::Heading;

/// Reads a heading from each of `^>v<`, `URDL` or `NESW`, over any number of lines. White space,
/// commas and semicolons between them are skipped.
///
/// ```
/// use grid_core::{Heading, text};
///
/// assert_eq!(text::headings("^<\r\nv\n")?, [Heading::North, Heading::West, Heading::South]);
/// let error = text::headings("^<\n>x").unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// # Ok::<(), text::ParseError>(())
/// ```
#[doc(alias = "arrows", alias = "moves", alias = "directions")]
pub fn headings(text: &str) -> Result<Vec<Heading>, ParseError> {
    // Arrows come in no order that the processor could predict, so a table stands in for branches.
    let mut known = [None; 128];
    for &symbol in b"^>v<URDLNESW" {
        known[usize::from(symbol)] = Heading::try_from(symbol).ok();
    }
    let mut headings = Vec::with_capacity(text.len());
    for (at, symbol) in text.char_indices() {
        match known.get(symbol as usize) {
            Some(&Some(heading)) => headings.push(heading),
            _ if is_separator(symbol) => {}
            _ => return Err(ParseError::expected(text, &text[at..], "one of ^>v<, URDL or NESW")),
        }
    }
    if headings.is_empty() { Err(ParseError::empty()) } else { Ok(headings) }
}
