//! Tells a format from its first lines.

use anyhow::{Result, ensure};

use super::rle;

/// The formats that are read line by line. A bare one lacks its usual header.
#[derive(Clone, Copy)]
pub enum Format {
    Macrocell,
    Rle,
    BareRle {
        /// Whether its first line is too much like an RLE to be a picture's row with a slip.
        is_typical: bool,
    },
    Plaintext,
    Life105,
    BareLife105,
    Life106,
}

impl Format {
    pub fn named_by(comment: &str) -> Result<Option<Self>> {
        let comment = comment.to_lowercase();
        ensure!(
            !comment.starts_with("#mcell"),
            "this is an MCell file, which is not supported; Golly can save it as RLE"
        );
        Ok(match comment.strip_prefix("#life").map(str::trim) {
            Some(version) if version.starts_with("1.05") => Some(Self::Life105),
            Some(version) if version.starts_with("1.06") => Some(Self::Life106),
            _ => None,
        })
    }

    /// Tells the format from its first line that is no `#` comment.
    pub fn starting_with(line: &[u8], after_position: bool) -> Self {
        let mut symbols = line.iter().filter(|&&byte| byte != b'.' && !byte.is_ascii_whitespace());
        let is_row = matches!(symbols.next(), None | Some(b'O' | b'*' | b'#'));
        let has_any = |symbols: &[u8]| line.iter().any(|byte| symbols.contains(byte));
        match line {
            [b'[', ..] => Self::Macrocell,
            _ if is_row && after_position => Self::BareLife105,
            _ if is_row || line.starts_with(b"!") => Self::Plaintext,
            _ if rle::is_header(line) => Self::Rle,
            _ => Self::BareRle { is_typical: has_any(b"o") && has_any(b"$!") },
        }
    }
}
