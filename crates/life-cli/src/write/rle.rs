//! Writes RLE, the run-length encoding, with the position and generation.

use std::io::{self, Write};

use anyhow::Result;
use grid_core::{Bounds, Context, Point};

use super::destination::{Destination, Warning, listed};
use crate::world::World;

const LINE_LENGTH: usize = 70;
/// Live runs of this length never describe more cells than the reader allows for their text.
const SHORT_RUN: u64 = 256;

pub fn write(world: &World, context: &Context, destination: Destination) -> Result<Warning> {
    let cells = listed(world, context)?;
    let least_size = destination.limits.file_size_for_cells(cells.bytes());
    let out = &mut destination.open(least_size);
    // A bounded grid is written at its own size, so that `--edges` finds the same board again.
    let area = world.notation.board.map(|board| board.area()).or_else(|| cells.bounds());
    let corner = area.map_or(Point::default(), |area| area.min);
    let (width, height) = area.map_or((0, 0), |area| (area.width(), area.height()));
    let position = format!("#CXRLE Pos={},{}", corner.x, corner.y);
    let generation = format!("Gen={}", world.generation());
    let joint = if position.len() + generation.len() < LINE_LENGTH { " " } else { "\n#CXRLE " };
    writeln!(out, "{position}{joint}{generation}")?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", world.notation)?;

    let mut items = Items { out, line: Vec::new(), bytes_owed: least_size };
    // The live run that is not written yet ends just before `next`.
    let (mut next, mut live) = (corner, 0);
    for (start, mut bits) in cells.words() {
        while bits != 0 {
            let first = start + Point::new(bits.trailing_zeros().into(), 0);
            let length = (bits >> bits.trailing_zeros()).trailing_ones();
            bits &= bits.wrapping_add(1 << bits.trailing_zeros());
            if first != next {
                items.push_live(std::mem::take(&mut live))?;
                items.push(first.y.abs_diff(next.y), b'$')?;
                items.push(
                    first.x.abs_diff(if first.y == next.y { next.x } else { corner.x }),
                    b'b',
                )?;
            }
            live += u64::from(length);
            next = first + Point::new(length.into(), 0);
        }
    }
    items.push_live(live)?;
    items.push(1, b'!')?;
    items.end_line()?;
    out.flush()?;

    let golly =
        Bounds { min: Point::new(1, 1) * i32::MIN.into(), max: Point::new(1, 1) * i32::MAX.into() };
    let too_far = area.is_some_and(|area| !golly.encloses(area));
    Ok(too_far.then(|| "Golly misplaces an RLE's cells beyond 2^31; give it a .mc file".into()))
}

/// Writes items such as `3o` and `$`, and breaks the lines between them.
struct Items<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    /// How much longer the file must get before the reader allows it all its cells.
    bytes_owed: u64,
}

impl Items<'_> {
    fn push_live(&mut self, mut count: u64) -> io::Result<()> {
        while self.bytes_owed > 0 && count > SHORT_RUN {
            self.push(SHORT_RUN, b'o')?;
            count -= SHORT_RUN;
        }
        self.push(count, b'o')
    }

    fn push(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let digits = if count == 1 { 0 } else { count.ilog10() as usize + 1 };
        if self.line.len() + digits >= LINE_LENGTH {
            self.end_line()?;
        }
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(symbol);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.bytes_owed = self.bytes_owed.saturating_sub(self.line.len() as u64);
        self.line.clear();
        Ok(())
    }
}
