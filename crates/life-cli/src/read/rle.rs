//! Reads RLE, the run-length encoding: `2bo$3o!` is two dead cells and a live one, and then a row
//! of three live ones.

use std::hint::select_unpredictable;

use anyhow::{Context as _, Result, bail, ensure};
use grid_core::Cells;

use super::canvas::Canvas;
use super::comments::{Likeness, PossibleRows, tagged};
use super::fault::{size_line, unexpected};
use super::header::Header;
use super::lines::Lines;
use super::memory::MemoryLimit;

pub fn is_header(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}

/// Reads from the first line that is no comment.
pub fn read(lines: &mut Lines, header: &mut Header, memory: &MemoryLimit) -> Result<Cells> {
    let has_header = is_header(lines.next()?.unwrap_or_default());
    // A lone number is a count whose line was broken, or a size. The next line tells which.
    let mut lone_number = None;
    if has_header {
        read_header(&lines.whole()?, header)?;
    } else {
        match count_numbers(&lines.comment()) {
            0 => {}
            1 => lone_number = Some(lines.number()),
            _ => return Err(size_line(lines.number())),
        }
        lines.again();
    }

    let mut runs = Runs::new(Canvas::new(header.position.unwrap_or_default(), memory), has_header);
    let (mut data_lines, mut skipped) = (0, PossibleRows::default());
    while !runs.ended {
        match lines.next()? {
            None => break,
            Some([]) => {}
            Some([b'#', ..]) => {
                let comment = lines.comment();
                tagged(&comment, "#r").map_or(Ok(()), |rule| header.set_rule(rule))?;
                skipped.note(lines.number(), &comment);
            }
            Some(start) => {
                if let (1, Some(line)) = (data_lines, lone_number) {
                    ensure!(start.iter().any(|byte| b"$!".contains(byte)), size_line(line));
                }
                runs.marked = header.is_marked();
                lines.pieces(|piece| runs.read(piece))?;
                if let Some(comment) = runs.comment.take() {
                    skipped.note(lines.number(), &comment);
                }
                data_lines += 1;
            }
        }
    }
    ensure!(runs.count == 0 || runs.ended, "expected a cell after the count {}", runs.count);
    let could_be_rows = header.size.is_none_or(|(_, height)| height == data_lines);
    ensure!(
        runs.punctuated || data_lines <= 1 || !could_be_rows,
        "these lines could be rows or one RLE row; write rows with O, or end an RLE with !"
    );
    let cells = runs.canvas.finish()?;
    if skipped.find(Likeness::Untagged).is_some() {
        match (runs.punctuated, cells.population()) {
            (true, 1..) => {}
            (true, 0) => skipped.check(Likeness::Row, 'o')?,
            (false, 1..) => skipped.check(Likeness::Banner, 'o')?,
            (false, 0) => skipped.check(Likeness::Untagged, 'o')?,
        }
    }
    Ok(cells)
}

/// How many numbers a line such as `30 20` or `30x20` has; 0 if it has anything else.
fn count_numbers(line: &str) -> usize {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let counts = words.map(|word| word.parse::<i64>().ok().map(|_| 1));
    counts.sum::<Option<usize>>().unwrap_or(0)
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

/// Decodes the runs onto a canvas, and keeps its state from one piece of a line to the next.
struct Runs<'a> {
    canvas: Canvas<'a>,
    /// The digits since the last item.
    count: u64,
    has_header: bool,
    marked: bool,
    /// Whether a `$` or `!` has shown that this is no picture.
    punctuated: bool,
    ended: bool,
    /// Whether the last piece ended in a letter that may start a two-letter state.
    in_state: bool,
    /// A comment that followed data on the last line.
    comment: Option<String>,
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

impl<'a> Runs<'a> {
    fn new(canvas: Canvas<'a>, has_header: bool) -> Self {
        Self {
            canvas,
            count: 0,
            has_header,
            marked: false,
            punctuated: false,
            ended: false,
            in_state: false,
            comment: None,
        }
    }

    /// Returns whether the rest of the line is data too.
    fn read(&mut self, piece: &[u8]) -> Result<bool> {
        if std::mem::take(&mut self.in_state) {
            check_not_state(piece)?;
        }
        let (mut count, mut bytes) = (self.count, piece.iter());
        while let Some(&byte) = bytes.next() {
            // In a soup, no branch on the kind of byte could be predicted.
            if COMMON[usize::from(byte)] && count < 64 {
                let is_digit = byte <= b'9';
                self.canvas
                    .short_run(select_unpredictable(is_digit, 0, count.max(1)), byte == b'o')?;
                count = select_unpredictable(is_digit, count * 10 + u64::from(byte & 15), 0);
                continue;
            }
            self.count = count;
            if !self.read_any(byte, bytes.as_slice())? {
                return Ok(false);
            }
            count = self.count;
        }
        self.count = count;
        Ok(true)
    }

    /// Reads `byte`, which `rest` follows in its piece.
    fn read_any(&mut self, byte: u8, rest: &[u8]) -> Result<bool> {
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
            b' ' | b'\t' => {
                let splits_count = self.count > 0 && rest.first().is_some_and(u8::is_ascii_digit);
                ensure!(
                    !splits_count,
                    "expected a cell after the count {}, found a space",
                    self.count
                );
                return Ok(true);
            }
            b'#' if self.has_header || self.punctuated => {
                self.comment = Some(format!("#{}", String::from_utf8_lossy(rest)));
                return Ok(false);
            }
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
            b'B'..=b'X' if self.has_header || self.punctuated => {
                bail!("{} is state {}, {NO_SUCH_STATE}", char::from(byte), byte - b'A' + 1)
            }
            b'p'..=b'y' => {
                check_not_state(rest)?;
                self.in_state = rest.trim_ascii().is_empty();
                // Old files mark live cells with these letters alone, and Golly still reads them so.
                ensure!(self.has_header && !self.marked, self.unexpected(byte));
                self.canvas.run(length, true)?;
            }
            _ => return Err(self.unexpected(byte)),
        }
        self.count = 0;
        Ok(true)
    }

    fn unexpected(&self, byte: u8) -> anyhow::Error {
        match self.has_header {
            true => unexpected(byte, "a two-state RLE's b, o, $ or !"),
            false => unexpected(byte, "a pattern in a known format"),
        }
    }
}

const NO_SUCH_STATE: &str = "which the rule does not have; multi-state patterns are not supported";

/// Takes what follows a letter from `p` to `y`. With a capital, the two name a state above 24.
fn check_not_state(rest: &[u8]) -> Result<()> {
    ensure!(
        !matches!(rest, [b'A'..=b'X', ..]),
        "a pair of letters such as pA is a state above 24, {NO_SUCH_STATE}"
    );
    Ok(())
}
