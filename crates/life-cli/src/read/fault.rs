//! Errors that several readers share.

use std::fmt;

use anyhow::anyhow;

/// An error that names its own line. Any other is about the line that was being read.
#[derive(Debug)]
pub struct Located(pub String);

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Located {}

pub fn at_line(line: u64, message: &str) -> anyhow::Error {
    Located(format!("line {line}: {message}")).into()
}

/// The error for a byte that has no place in a format.
pub fn unexpected(byte: u8, expected: &str) -> anyhow::Error {
    let hint = match byte {
        0 => ", as in a binary file or UTF-16 without a byte-order mark",
        b'#' => "; a picture of . and # can hold nothing else, not even comments",
        0x80.. => ", which starts a character that is not ASCII",
        _ => "",
    };
    anyhow!("expected {expected}, found '{}'{hint}", byte.escape_ascii())
}

/// The error for a line of numbers where a pattern should start.
pub fn size_line(line: u64) -> anyhow::Error {
    let message = "this looks like a size line, which no format has; \
        remove it, or put #Life 1.06 above a list of coordinates";
    at_line(line, message)
}
