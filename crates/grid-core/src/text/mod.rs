//! Reads text as people paste it, and says where it is wrong.
//!
//! Lines may end in LF, CRLF or CR. Indentation, trailing spaces, blank lines around the input
//! and a missing final newline change nothing. Only [`indented_lines`] and [`drawing`] keep
//! indentation.
//!
//! Most readers have a fast path for clean input. It gives up at anything else, and leaves the text
//! to a general path, which alone reports faults.

mod alphabets;
mod arguments;
mod board;
mod error;
mod example;
mod grid;
mod headings;
mod indented;
mod integers;
mod letters;
mod lines;
mod markdown;
mod matrix;
mod output;
mod plain_numbers;
mod planes;
mod prose;
mod sections;
mod sums;
mod values;

pub use arguments::{Argument, Value, arguments};
pub use board::board;
pub use error::ParseError;
pub use grid::{bytes, chars, digits, grid, tiles};
pub use headings::headings;
pub use indented::{drawing, indented_lines};
pub use integers::{integer_array, integer_rows, integers, points};
pub use letters::{Dots, letters};
pub use lines::lines;
pub use markdown::{Excerpt, unwrap_markdown};
pub use matrix::matrix;
pub(crate) use output::ListItem;
#[doc(hidden)]
pub use output::StatedOutput;
pub use planes::picture;
pub(crate) use planes::planes;
pub use sections::{Section, sections, split_sections};
pub use sums::{Lexicon, line_sums};
