//! Reads a pattern file, whose format is told by its content.

mod canvas;
mod header;
mod lines;
mod macrocell;
mod rle;
mod room;
mod rows;
mod stream;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use grid_core::{Cells, Context, Tree};
use grid_shell::Progress;

use crate::notation::Notation;
use header::Header;
use lines::Lines;
use room::Room;

/// Boards are read whole, unlike the other formats.
const BOARD_LIMIT: usize = 256 << 20;

pub struct Pattern {
    pub header: Header,
    pub body: Body,
}

pub enum Body {
    Cells(Cells),
    Tree(Tree),
}

/// The file as messages name it.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// Reads the file, or standard input for `-`. `rule` takes the place of the file's own.
pub fn file(
    path: &Path,
    rule: Option<Notation>,
    context: &Context,
    progress: &Progress,
) -> Result<Pattern> {
    if path == Path::new("-") {
        return pattern(io::stdin().lock(), rule, context, |_| progress.report(0, 1));
    }
    let file = File::open(path).context("cannot be read")?;
    let size = file.metadata()?.len();
    pattern(file, rule, context, |done| progress.report(done, size))
}

#[cfg(test)]
pub fn bytes(bytes: &[u8], context: &Context) -> Result<Pattern> {
    pattern(bytes, None, context, drop)
}

/// `progress` hears how many bytes of `file` have been read.
fn pattern(
    file: impl Read,
    rule: Option<Notation>,
    context: &Context,
    progress: impl Fn(u64),
) -> Result<Pattern> {
    let room = Room { context, file_bytes: &Cell::new(0) };
    let mut text = stream::text(file, room.file_bytes, progress)?;
    let mut header = Header::new(rule);
    let (mut head, is_board) = read_head(&mut text)?;
    if is_board {
        text.take((BOARD_LIMIT + 1).saturating_sub(head.len()) as u64).read_to_end(&mut head)?;
        ensure!(head.len() <= BOARD_LIMIT, "the board's text is past the limit of 256 MiB");
        let board = lc289_life::parse_board(&String::from_utf8_lossy(&head))?;
        header.size = Some((board.width() as u64, board.height() as u64));
        let cells = Cells::from(&board);
        room.check(cells.bytes())?;
        return Ok(Pattern { header, body: Body::Cells(cells) });
    }
    let mut text = Cursor::new(head).chain(text);
    let mut lines = Lines::new(&mut text);
    let body = read_lines(&mut lines, &mut header, &room);
    Ok(Pattern { body: body.with_context(|| format!("line {}", lines.number()))?, header })
}

/// Reads as far as it takes to tell whether the text is one of `lc289-life`'s boards.
fn read_head(text: &mut impl BufRead) -> Result<(Vec<u8>, bool)> {
    let in_board = |byte: &u8| b"01.#,;".contains(byte) || byte.is_ascii_whitespace();
    let (mut head, mut alike) = (Vec::new(), 0);
    while alike + "board".len() > head.len() && head.len() <= BOARD_LIMIT {
        if text.take(1 << 16).read_to_end(&mut head)? == 0 {
            break;
        }
        alike += head[alike..].iter().take_while(|byte| in_board(byte)).count();
    }
    let start = head.trim_ascii_start();
    let starts_with = |label: &str| {
        start.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label.as_bytes()))
    };
    let is_json = ["[", "input", "board"].into_iter().any(starts_with) && !starts_with("[M2]");
    // A picture with a slip in it should get the picture's error.
    let is_picture = start.starts_with(b".") && head[..alike].contains(&b'#');
    let is_board = alike == head.len() || is_json || is_picture;
    Ok((head, is_board))
}

fn read_lines(lines: &mut Lines, header: &mut Header, room: &Room) -> Result<Body> {
    let mut life = rows::Life105::default();
    while let Some(start) = lines.next()? {
        let mut symbols = start.iter().filter(|&&byte| byte != b'.' && !byte.is_ascii_whitespace());
        let is_row = matches!(symbols.next(), None | Some(b'O' | b'*'));
        let cells = match start {
            [] => continue,
            [b'[', ..] => return macrocell::read(lines, header, room).map(Body::Tree),
            [b'#', ..] => {
                let comment = lines.comment();
                match comment.to_lowercase().strip_prefix("#life").map(str::trim) {
                    Some(version) if version.starts_with("1.06") => {
                        rows::life106(lines, header, room)?
                    }
                    Some(version) if version.starts_with("1.05") => {
                        life.read(lines, header, room)?
                    }
                    _ => {
                        header.note_rle_comment(&comment)?;
                        life.remember(comment);
                        continue;
                    }
                }
            }
            _ if is_row && life.has_block() => life.read(lines.again(), header, room)?,
            _ if is_row || start[0] == b'!' => rows::plaintext(lines.again(), header, room)?,
            _ => rle::read(lines.again(), header, room)?,
        };
        return Ok(Body::Cells(cells));
    }
    bail!("the file has only comments, and no pattern")
}

/// The error for a byte that has no place in a format.
fn unexpected(byte: u8, expected: &str) -> anyhow::Error {
    let hint =
        if byte == 0 { ", as in a binary file or UTF-16 without a byte-order mark" } else { "" };
    anyhow::anyhow!("expected {expected}, found '{}'{hint}", byte.escape_ascii())
}
