//! What the writers of all formats share.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use anyhow::{Result, anyhow};
use grid_core::{Cells, Context};

use super::gzip::Packer;
use crate::limits::Limits;
use crate::world::World;

/// A warning, if the format loses something or other programs may misread the file.
pub type Warning = Option<String>;

/// Where a format's text goes.
pub struct Destination<'a> {
    pub file: &'a mut dyn Write,
    pub gzip: bool,
    pub limits: Limits,
    pub progress: &'a dyn Fn(u64),
}

impl<'a> Destination<'a> {
    /// Opens the file for a text of which the first `least_size` bytes must not be packed smaller.
    /// It is complete after a flush.
    pub fn open(self, least_size: u64) -> BufWriter<Text<'a>> {
        let Self { file, gzip, limits, progress } = self;
        let file: Box<dyn Write> =
            if gzip { Box::new(Packer::new(file, limits, least_size)) } else { Box::new(file) };
        BufWriter::with_capacity(1 << 16, Text { file, size: 0, limit: limits.text, progress })
    }
}

/// Counts the text on its way to the file.
pub struct Text<'a> {
    file: Box<dyn Write + 'a>,
    size: u64,
    limit: u64,
    progress: &'a dyn Fn(u64),
}

impl Write for Text<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if self.size + text.len() as u64 > self.limit {
            let limit = self.limit >> 30;
            return Err(io::Error::other(format!("the text is past the limit of {limit} GiB")));
        }
        let written = self.file.write(text)?;
        self.size += written as u64;
        (self.progress)(self.size);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The cells for a format that spells each one out.
pub fn listed<'a>(world: &'a World, context: &Context) -> Result<Cow<'a, Cells>> {
    let cells = world.universe.cells(context);
    cells.map_err(|why| anyhow!("{why}; a .mc file can hold it as a tree"))
}
