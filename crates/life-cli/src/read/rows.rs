//! The formats with a row or a cell on each line: plaintext, Life 1.05 and Life 1.06.

use anyhow::Result;
use grid_core::{Cells, Point};

use super::canvas::Canvas;
use super::comments::{Likeness, PossibleRows, tagged};
use super::fault::at_line;
use super::header::{Header, point};
use super::lines::Lines;
use super::memory::MemoryLimit;
use super::spacing::RowReader;

pub fn plaintext(lines: &mut Lines, header: &mut Header, memory: &MemoryLimit) -> Result<Cells> {
    let mut canvas = Canvas::new(header.position.unwrap_or_default(), memory);
    let mut reader = RowReader::default();
    let (mut width, mut height, mut rows) = (0, 0, 0);
    while let Some(start) = lines.next()? {
        if !start.starts_with(b"!") {
            rows += 1;
            let length = reader.read(lines, &mut canvas)?;
            if length > 0 {
                (width, height) = (width.max(length), rows);
            }
        }
    }
    reader.finish()?;
    header.size = Some((width, height));
    canvas.finish()
}

/// `early_position` is a `#P` line that came before the format was known, with its number.
pub fn life105(
    lines: &mut Lines,
    early_position: Option<(u64, String)>,
    header: &mut Header,
    memory: &MemoryLimit,
) -> Result<Cells> {
    header.position = Some(Point::default());
    let mut canvas = Canvas::new(Point::default(), memory);
    if let Some((line, comment)) = &early_position
        && let Some(corner) = tagged(comment, "#P")
    {
        canvas.move_to(point(corner).map_err(|why| at_line(*line, &why.to_string()))?)?;
    }
    let (mut reader, mut in_block) = (RowReader::default(), early_position.is_some());
    let (mut above_blocks, mut among_blocks) = (PossibleRows::default(), PossibleRows::default());
    while let Some(start) = lines.next()? {
        match start {
            [] => {}
            [b'#', ..] => {
                let comment = lines.comment();
                if let Some(corner) = tagged(&comment, "#P") {
                    canvas.move_to(point(corner)?)?;
                    reader.start_block();
                    in_block = true;
                }
                header.note_life_comment(&comment)?;
                let skipped = if in_block { &mut among_blocks } else { &mut above_blocks };
                skipped.note(lines.number(), &comment);
            }
            _ => {
                reader.read(lines, &mut canvas)?;
                in_block = true;
            }
        }
    }
    reader.finish()?;
    let cells = canvas.finish()?;
    let is_empty = cells.population() == 0;
    above_blocks.check(if is_empty { Likeness::Banner } else { Likeness::Row }, '*')?;
    among_blocks.check(if is_empty { Likeness::Untagged } else { Likeness::Banner }, '*')?;
    Ok(cells)
}

pub fn life106(lines: &mut Lines, header: &mut Header, memory: &MemoryLimit) -> Result<Cells> {
    header.position = Some(Point::default());
    let mut cells = Cells::new();
    while let Some(start) = lines.next()? {
        match start {
            [] => {}
            [b'#', ..] => header.note_life_comment(&lines.comment())?,
            _ => {
                cells.insert(point(&lines.whole()?)?);
                memory.check(cells.bytes())?;
            }
        }
    }
    Ok(cells)
}
