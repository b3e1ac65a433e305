//! Turns runs of cells, row after row, into [`Cells`].

use anyhow::{Context as _, Result};
use grid_core::{Cells, Point};

use super::memory::MemoryLimit;

/// A live run this long is checked against the memory limit before it is drawn.
const LONG_RUN: u64 = 1 << 16;
const TOO_FAR: &str = "a cell's distance from the origin is past the limit of 9×10^18";

/// A pen that moves along rows. It gathers 64 cells in a word before it stores them.
pub struct Canvas<'a> {
    cells: Cells,
    memory: &'a MemoryLimit<'a>,
    left: i64,
    /// Where `word` starts.
    start: Point,
    /// The last `filled` cells, fewer than 64, which are not yet in `cells`.
    word: u64,
    filled: u64,
}

impl<'a> Canvas<'a> {
    pub fn new(corner: Point, memory: &'a MemoryLimit) -> Self {
        Self { cells: Cells::new(), memory, left: corner.x, start: corner, word: 0, filled: 0 }
    }

    /// Appends fewer than 64 cells, branching only once a word is full.
    #[inline(always)]
    pub fn short_run(&mut self, length: u64, alive: bool) -> Result<()> {
        let bits = u64::from(alive).wrapping_shl(length as u32).wrapping_sub(u64::from(alive));
        let before = self.filled;
        self.word |= bits.wrapping_shl(before as u32);
        self.filled = before.wrapping_add(length);
        if self.filled >= 64 {
            let rest = self.filled - 64;
            self.flush(64)?;
            (self.word, self.filled) = (bits >> (64 - before), rest);
        }
        Ok(())
    }

    pub fn run(&mut self, length: u64, alive: bool) -> Result<()> {
        if !alive {
            return self.flush(self.filled.saturating_add(length));
        }
        if length >= LONG_RUN {
            // An empty set holds one block of 64 columns.
            let blocks = usize::try_from(length / 64).unwrap_or(usize::MAX);
            let checked = self.memory.check(blocks.saturating_mul(Cells::new().bytes()));
            checked.with_context(|| format!("a run of {length} live cells is too long"))?;
        }
        (0..length / 32).try_for_each(|_| self.short_run(32, true))?;
        self.short_run(length % 32, true)
    }

    pub fn end_rows(&mut self, count: u64) -> Result<()> {
        self.move_to(Point::new(
            self.left,
            self.start.y.checked_add_unsigned(count).context(TOO_FAR)?,
        ))
    }

    /// Goes on at `corner`, which is where rows start from now on.
    pub fn move_to(&mut self, corner: Point) -> Result<()> {
        self.flush(0)?;
        (self.left, self.start) = (corner.x, corner);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Cells> {
        self.flush(0).map(|()| self.cells)
    }

    /// Stores the word, and starts the next one `advance` cells further on.
    fn flush(&mut self, advance: u64) -> Result<()> {
        if self.word != 0 {
            self.start.x.checked_add(64).context(TOO_FAR)?;
            self.cells.insert_word(self.start, self.word);
            self.memory.check(self.cells.bytes())?;
        }
        self.start.x = self.start.x.checked_add_unsigned(advance).context(TOO_FAR)?;
        (self.word, self.filled) = (0, 0);
        Ok(())
    }
}
