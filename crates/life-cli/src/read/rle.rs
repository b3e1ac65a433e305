//! Run-length encoding.

use std::hint::select_unpredictable;

use anyhow::{Context as _, Result, bail, ensure};
use grid_core::Cells;

use super::canvas::Canvas;
use super::header::{Header, tagged};
use super::lines::Lines;
use super::room::Room;
use super::unexpected;

/// Reads from the first line that is no comment.
pub fn read(lines: &mut Lines, header: &mut Header, room: &Room) -> Result<Cells> {
    let first = lines.next()?.unwrap_or_default();
    let has_header =
        matches!(first, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="));
    if has_header {
        read_header(&lines.whole()?, header)?;
    } else {
        lines.again();
    }

    let canvas = Canvas::new(header.position.unwrap_or_default(), room);
    let mut runs =
        Runs { canvas, count: 0, has_header, marked: false, punctuated: false, ended: false };
    let mut data_lines = 0;
    while !runs.ended {
        match lines.next()? {
            None => break,
            Some([]) => {}
            Some([b'#', ..]) => {
                tagged(&lines.comment(), "#r").map_or(Ok(()), |rule| header.set_rule(rule))?
            }
            Some(_) => {
                runs.marked = header.is_marked();
                lines.pieces(|piece| runs.read(piece))?;
                data_lines += 1;
            }
        }
    }
    ensure!(runs.count == 0 || runs.ended, "expected a cell after the count {}", runs.count);
    ensure!(
        has_header || runs.punctuated || data_lines == 1,
        "these lines could be rows or one RLE row; write rows with O, or end an RLE with !"
    );
    runs.canvas.finish()
}

fn read_header(line: &str, header: &mut Header) -> Result<()> {
    let (size, rule) = line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
    let size = size.to_ascii_lowercase().replace(char::is_whitespace, "");
    let parse = || {
        let (width, height) = size.strip_prefix("x=")?.split_once("y=")?;
        let side = |digits: &str| digits.trim_end_matches(',').parse().ok();
        let rule = if rule.is_empty() {
            ""
        } else {
            rule["rule".len()..].trim_start().strip_prefix('=')?
        };
        Some((side(width)?, side(height)?, rule.trim().trim_end_matches(',')))
    };
    let (width, height, rule) =
        parse().context("expected a header like x = 3, y = 3, rule = B3/S23")?;
    header.size = Some((width, height));
    if rule.is_empty() { Ok(()) } else { header.set_rule(rule) }
}

struct Runs<'a> {
    canvas: Canvas<'a>,
    /// The digits since the last item.
    count: u64,
    has_header: bool,
    marked: bool,
    /// Whether a `$` or `!` has shown that this is no picture.
    punctuated: bool,
    ended: bool,
}

/// The bytes that make up nearly all of a large file.
const COMMON: [bool; 256] = {
    let (mut common, mut byte) = ([false; 256], 0);
    while byte < 256 {
        common[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
        byte += 1;
    }
    common
};

impl Runs<'_> {
    /// Returns whether the rest of the line is data too.
    fn read(&mut self, piece: &[u8]) -> Result<bool> {
        let mut count = self.count;
        for &byte in piece {
            // In a soup, no branch on the kind of byte could be predicted.
            if COMMON[usize::from(byte)] && count < 64 {
                let is_digit = byte <= b'9';
                self.canvas
                    .short_run(select_unpredictable(is_digit, 0, count.max(1)), byte == b'o')?;
                count = select_unpredictable(is_digit, count * 10 + u64::from(byte & 15), 0);
                continue;
            }
            self.count = count;
            if !self.read_any(byte)? {
                return Ok(false);
            }
            count = self.count;
        }
        self.count = count;
        Ok(true)
    }

    fn read_any(&mut self, byte: u8) -> Result<bool> {
        let length = self.count.max(1);
        match byte {
            b'0'..=b'9' => {
                let count = self
                    .count
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add((byte & 15).into()));
                self.count = count.context("the count is past the limit of 2^64")?;
                return Ok(true);
            }
            b' ' | b'\t' => return Ok(true),
            b'#' if self.has_header || self.punctuated => return Ok(false),
            b'!' => {
                (self.punctuated, self.ended) = (true, true);
                return Ok(false);
            }
            b'$' => {
                self.punctuated = true;
                self.canvas.end_rows(length)?;
            }
            b'b' | b'.' => self.canvas.run(length, false)?,
            b'o' | b'A' => self.canvas.run(length, true)?,
            b'B'..=b'E' if self.marked => self.canvas.run(length, byte % 2 == 1)?,
            b'F' if self.marked => {
                bail!("LifeHistory's state 6 (F) is a wall, which is not supported")
            }
            // Old files mark live cells with other letters, and Golly still reads them so.
            b'p'..=b'y' if self.has_header && !self.marked => self.canvas.run(length, true)?,
            _ if self.has_header => return Err(unexpected(byte, "a two-state RLE's b, o, $ or !")),
            _ => return Err(unexpected(byte, "a pattern in a known format")),
        }
        self.count = 0;
        Ok(true)
    }
}
