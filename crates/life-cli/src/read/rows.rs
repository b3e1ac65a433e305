//! The formats with a row or a cell on each line: plaintext, Life 1.05 and Life 1.06.

use anyhow::Result;
use grid_core::{Cells, Point};

use super::canvas::Canvas;
use super::header::{Header, point, tagged};
use super::lines::Lines;
use super::room::Room;
use super::unexpected;

pub fn plaintext(lines: &mut Lines, header: &mut Header, room: &Room) -> Result<Cells> {
    let mut canvas = Canvas::new(header.position.unwrap_or_default(), room);
    let (mut width, mut height, mut rows) = (0, 0, 0);
    while let Some(start) = lines.next()? {
        if !start.starts_with(b"!") {
            rows += 1;
            let length = read_row(lines, &mut canvas)?;
            if length > 0 {
                (width, height) = (width.max(length), rows);
            }
        }
    }
    header.size = Some((width, height));
    canvas.finish()
}

/// A Life 1.05 file may lack its first line, and then only its rows tell it from an RLE.
#[derive(Default)]
pub struct Life105 {
    /// The last `#P` and `#R` lines before that was known.
    early: [Option<String>; 2],
}

impl Life105 {
    pub fn remember(&mut self, comment: String) {
        if let Some(kind) = ["#P", "#R"].iter().position(|tag| comment.starts_with(tag)) {
            self.early[kind] = Some(comment);
        }
    }

    pub fn has_block(&self) -> bool {
        self.early[0].is_some()
    }

    pub fn read(&self, lines: &mut Lines, header: &mut Header, room: &Room) -> Result<Cells> {
        let mut canvas = Canvas::new(*header.position.insert(Point::default()), room);
        let mut obey = |comment: &str, canvas: &mut Canvas| match tagged(comment, "#P") {
            Some(corner) => canvas.move_to(point(corner)?),
            None => note_rule(comment, header),
        };
        self.early.iter().flatten().try_for_each(|comment| obey(comment, &mut canvas))?;
        while let Some(start) = lines.next()? {
            match start {
                [] => {}
                [b'#', ..] => obey(&lines.comment(), &mut canvas)?,
                _ => _ = read_row(lines, &mut canvas)?,
            }
        }
        canvas.finish()
    }
}

pub fn life106(lines: &mut Lines, header: &mut Header, room: &Room) -> Result<Cells> {
    header.position = Some(Point::default());
    let mut cells = Cells::new();
    while let Some(start) = lines.next()? {
        match start {
            [] => {}
            [b'#', ..] => note_rule(&lines.comment(), header)?,
            _ => {
                cells.insert(point(&lines.whole()?)?);
                room.check(cells.bytes())?;
            }
        }
    }
    Ok(cells)
}

fn note_rule(comment: &str, header: &mut Header) -> Result<()> {
    let rule = if comment == "#N" { Some("Life") } else { tagged(comment, "#R") };
    rule.map_or(Ok(()), |rule| header.set_rule(rule))
}

/// Returns the number of cells in the row.
fn read_row(lines: &mut Lines, canvas: &mut Canvas) -> Result<u64> {
    let (mut length, mut spaced) = (0, false);
    lines.pieces(|piece| {
        for &byte in piece {
            match byte {
                b' ' | b'\t' => spaced = true,
                // A space could be a dead cell or nothing.
                b'.' | b'O' | b'*' if spaced => return Err(unexpected(b' ', ". or O or *")),
                b'.' | b'O' | b'*' => {
                    canvas.short_run(1, byte != b'.')?;
                    length += 1;
                }
                _ => return Err(unexpected(byte, ". or O or *")),
            }
        }
        Ok(true)
    })?;
    canvas.end_rows(1).map(|()| length)
}
