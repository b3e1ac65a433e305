//! Reads a pattern file, whose format is told by its content.

mod board;
mod canvas;
mod comments;
mod fault;
mod format;
mod gzip;
mod header;
mod lines;
mod macrocell;
mod markdown;
mod memory;
mod remark;
mod rle;
mod rows;
mod spacing;
mod stream;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use grid_core::{Cells, Context, Tree};
use grid_shell::Progress;

use crate::limits::Limits;
use crate::notation::Notation;
use comments::{Likeness, PossibleRows, tagged};
use fault::Located;
use format::Format;
use header::Header;
use lines::Lines;
use memory::MemoryLimit;

/// The content of a pattern file.
pub struct Pattern {
    pub header: Header,
    pub body: Body,
}

/// The live cells. Those of a macrocell file stay a tree, since they may fit in no bitmap.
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
    limits: Limits,
    context: &Context,
    progress: &Progress,
) -> Result<Pattern> {
    if path == Path::new("-") {
        return pattern(io::stdin().lock(), rule, limits, context, |_| progress.report(0, 1));
    }
    let file = File::open(path).context("cannot be read")?;
    let size = file.metadata()?.len();
    pattern(file, rule, limits, context, |done| progress.report(done, size))
}

/// `progress` hears how many bytes of `file` have been read.
pub fn pattern(
    file: impl Read,
    rule: Option<Notation>,
    limits: Limits,
    context: &Context,
    progress: impl Fn(u64),
) -> Result<Pattern> {
    let memory = MemoryLimit { context, limits, file_bytes: &Cell::new(0) };
    let (mut text, is_gzip) = stream::text(file, limits, memory.file_bytes, progress)?;
    let mut header = Header::new(rule);
    let body = read_text(&mut text, &mut header, &memory);
    // The checksum is at the very end, and damage is also the true cause of any fault in the text.
    if is_gzip
        && !body.as_ref().is_err_and(|fault| fault.is::<io::Error>())
        && let Err(fault) = io::copy(&mut text, &mut io::sink())
        && (body.is_ok() || fault.kind() == ErrorKind::InvalidData)
    {
        return Err(fault.into());
    }
    Ok(Pattern { body: body?, header })
}

fn read_text(text: &mut impl BufRead, header: &mut Header, memory: &MemoryLimit) -> Result<Body> {
    let (head, is_board) = board::read_head(text)?;
    if !markdown::starts(&head) {
        return read_body(head, is_board, text, header, memory);
    }
    let unwrapped = markdown::unwrapped(&board::read_whole(head, text)?)?;
    let mut text = unwrapped.as_bytes();
    let (head, is_board) = board::read_head(&mut text)?;
    read_body(head, is_board, &mut text, header, memory)
}

/// Reads the text that starts with `head`, which has no Markdown around it.
fn read_body(
    head: Vec<u8>,
    is_board: bool,
    rest: &mut dyn BufRead,
    header: &mut Header,
    memory: &MemoryLimit,
) -> Result<Body> {
    if !is_board {
        return read_numbered(&mut head.as_slice().chain(rest), &head, header, memory);
    }
    let text = board::read_whole(head, rest)?;
    if let Some(plaintext) = board::as_plaintext(&text) {
        return read_numbered(&mut plaintext.as_bytes(), &[], header, memory);
    }
    let board = board::read(&text)?;
    header.size = Some((board.width() as u64, board.height() as u64));
    let cells = Cells::from(&board);
    memory.check(cells.bytes()).map(|()| Body::Cells(cells))
}

/// Reads a format of lines, and gives each fault its line.
fn read_numbered(
    text: &mut dyn BufRead,
    head: &[u8],
    header: &mut Header,
    memory: &MemoryLimit,
) -> Result<Body> {
    let mut lines = Lines::new(text);
    read_lines(&mut lines, head, header, memory).map_err(|fault| match fault.is::<Located>() {
        true => fault,
        false => fault.context(format!("line {}", lines.number())),
    })
}

/// Reads the comments at the top, and then the format that the first other line belongs to.
fn read_lines(
    lines: &mut Lines,
    head: &[u8],
    header: &mut Header,
    memory: &MemoryLimit,
) -> Result<Body> {
    let mut skipped = PossibleRows::default();
    let check = |skipped: &PossibleRows, least| match skipped.find(least) {
        Some(line) => Err(board::spoilt_picture(head, line)),
        None => Ok(()),
    };
    // Whether `#P` and `#R` count depends on the format, which is not known yet.
    let (mut position, mut rule) = (None, None);
    let format = loop {
        let Some(start) = lines.next()? else {
            check(&skipped, Likeness::Banner)?;
            bail!("the file has only comments, and no pattern");
        };
        match start {
            [] => continue,
            [b'#', ..] => {}
            _ => break Format::starting_with(start, position.is_some()),
        }
        let comment = lines.comment();
        if let Some(format) = Format::named_by(&comment)? {
            break format;
        }
        header.note_rle_comment(&comment)?;
        skipped.note(lines.number(), &comment);
        if comment == "#P" || tagged(&comment, "#P").is_some() {
            position = position.filter(|_| comment == "#P").or(Some((lines.number(), comment)));
        } else if let Some(text) = tagged(&comment, "#R") {
            rule = Some(text.to_owned());
        }
    };
    let is_rle = matches!(format, Format::Rle | Format::BareRle { .. });
    rule.map_or(Ok(()), |text| header.note_early_rule(&text, is_rle))?;

    // Only a format that names itself proves that the file is no picture.
    let doubted = match format {
        Format::BareRle { is_typical: true } => Some(Likeness::Row),
        Format::BareRle { .. } | Format::Plaintext | Format::BareLife105 => Some(Likeness::Banner),
        _ => None,
    };
    doubted.map_or(Ok(()), |least| check(&skipped, least))?;
    let cells = match format {
        Format::Macrocell => return macrocell::read(lines, header, memory).map(Body::Tree),
        Format::Rle | Format::BareRle { .. } => rle::read(lines.again(), header, memory)?,
        Format::Plaintext => rows::plaintext(lines.again(), header, memory)?,
        Format::Life105 => rows::life105(lines, position, header, memory)?,
        Format::BareLife105 => rows::life105(lines.again(), position, header, memory)?,
        Format::Life106 => rows::life106(lines, header, memory)?,
    };
    // With no live cell anywhere else, they may all have been in the lines that start with `#`.
    if doubted.is_some() && skipped.find(Likeness::Untagged).is_some() && cells.population() == 0 {
        check(&skipped, Likeness::Untagged)?;
    }
    Ok(Body::Cells(cells))
}
