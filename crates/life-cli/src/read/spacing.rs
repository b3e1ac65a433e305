//! Rows of `.`, `O` and `*`, and what the spaces in them mean.
//!
//! Some people indent rows or set the cells apart, and others write a dead cell as a space. Spaces
//! are passed over only where the file shows that they are layout.

use anyhow::Result;

use super::canvas::Canvas;
use super::fault::{at_line, unexpected};
use super::lines::Lines;

const INNER_SPACE: &str =
    "a space between cells could be a dead cell or nothing; write dead cells as dots";

/// Reads rows one by one, and notes their spaces, to judge them once the whole file is known.
#[derive(Default)]
pub struct RowReader {
    /// The number of spaces between two cells, which must be the same throughout.
    gap: Option<u64>,
    /// The first line that has spaces between its cells, and the first that is indented unevenly.
    /// Either is layout only in a file that writes its dead cells as dots.
    spaced: Option<u64>,
    uneven: Option<u64>,
    has_dots: bool,
    block: Option<Block>,
}

/// Rows that should line up: all those of a plaintext file, or those after one `#P` in Life 1.05.
struct Block {
    /// The first row's indentation.
    indent: usize,
    /// The first row's number of cells.
    length: u64,
    is_ragged: bool,
    uneven: Option<u64>,
}

impl RowReader {
    /// Reads the current line, and returns its number of cells.
    pub fn read(&mut self, lines: &mut Lines, canvas: &mut Canvas) -> Result<u64> {
        let (line, indent) = (lines.number(), lines.indent());
        let (mut length, mut spaces) = (0_u64, 0_u64);
        lines.pieces(|piece| {
            self.has_dots = self.has_dots || piece.contains(&b'.');
            let mut gap = self.gap.unwrap_or(u64::MAX);
            for &byte in piece {
                match byte {
                    b'.' | b'O' | b'*' => {
                        if spaces != gap && length > 0 {
                            gap = self.set_gap(spaces, line)?;
                        }
                        canvas.short_run(1, byte != b'.')?;
                        (length, spaces) = (length.wrapping_add(1), 0);
                    }
                    b' ' | b'\t' => spaces += 1,
                    _ => return Err(unexpected(byte, ". or O or *")),
                }
            }
            Ok(true)
        })?;
        if length > 0 {
            self.compare_with_block(line, indent, length)?;
        }
        canvas.end_rows(1).map(|()| length)
    }

    /// Lets the next rows be indented differently from those so far.
    pub fn start_block(&mut self) {
        self.block = None;
    }

    pub fn finish(self) -> Result<()> {
        match (self.uneven, self.spaced) {
            (Some(line), _) if !self.has_dots => Err(uneven_indentation(line)),
            (_, Some(line)) if !self.has_dots => Err(at_line(line, INNER_SPACE)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn set_gap(&mut self, spaces: u64, line: u64) -> Result<u64> {
        if self.gap.replace(spaces).is_some() {
            return Err(at_line(self.spaced.unwrap_or(line), INNER_SPACE));
        }
        self.spaced = (spaces > 0).then_some(line);
        Ok(spaces)
    }

    /// Uneven indentation is harmless only if the rows make a full rectangle without it.
    fn compare_with_block(&mut self, line: u64, indent: usize, length: u64) -> Result<()> {
        let first = Block { indent, length, is_ragged: false, uneven: None };
        let block = self.block.get_or_insert(first);
        block.is_ragged |= length != block.length;
        if indent != block.indent {
            block.uneven.get_or_insert(line);
            self.uneven.get_or_insert(line);
        }
        match block.uneven {
            Some(line) if block.is_ragged => Err(uneven_indentation(line)),
            _ => Ok(()),
        }
    }
}

fn uneven_indentation(line: u64) -> anyhow::Error {
    let message = "the rows are indented unevenly, so the spaces could be dead cells; \
        write dead cells as dots, and start all rows in one column";
    at_line(line, message)
}
