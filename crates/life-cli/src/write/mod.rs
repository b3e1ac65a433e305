//! Saves a pattern in the format that the file's name asks for, such that it reads back.

mod gzip;
mod macrocell;
mod plaintext;
mod rle;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use grid_core::{Cells, Context};
use grid_shell::{Progress, WrongCall};

use crate::limits::Limits;
use crate::world::World;
use gzip::Packer;

/// A warning, if the format does the world less than justice.
type Warning = Option<String>;
type Format = fn(&World, &Context, Destination) -> Result<Warning>;

const FORMATS: [(&str, Format); 3] =
    [(".rle", rle::write), (".cells", plaintext::write), (".mc", macrocell::write)];

pub struct Output<'a> {
    path: &'a Path,
    format: Format,
    gzip: bool,
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let name = path.to_string_lossy().to_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let format = FORMATS.iter().find(|(ending, _)| unpacked.unwrap_or(&name).ends_with(ending));
        let &(_, format) = format.ok_or_else(|| {
            let endings = ".rle, .cells or .mc (each may have .gz after it), .gif or .png";
            WrongCall(format!("the name {} must end in {endings}", path.display()))
        })?;
        Ok(Self { path, format, gzip: unpacked.is_some() })
    }

    pub fn save(&self, world: &World, context: &Context) -> Result<Warning> {
        let (progress, mut warning) = (Progress::of_bytes("writing"), None);
        let report = |done| progress.report(done, u64::MAX);
        progress.during(|| {
            grid_shell::write_atomically(self.path, |file| {
                warning = self.write(world, context, Limits::DEFAULT, file, &report)?;
                Ok(())
            })
        })?;
        Ok(warning)
    }

    /// Writes a file that can be read under `limits`. `progress` hears the bytes of text so far.
    pub fn write(
        &self,
        world: &World,
        context: &Context,
        limits: Limits,
        file: &mut dyn Write,
        progress: &dyn Fn(u64),
    ) -> Result<Warning> {
        (self.format)(world, context, Destination { file, gzip: self.gzip, limits, progress })
    }
}

/// Where a format's text goes.
struct Destination<'a> {
    file: &'a mut dyn Write,
    gzip: bool,
    limits: Limits,
    progress: &'a dyn Fn(u64),
}

impl<'a> Destination<'a> {
    /// Opens the file for a text of which the first `least_size` bytes must not be packed smaller.
    /// It is complete after a flush.
    fn open(self, least_size: u64) -> BufWriter<Text<'a>> {
        let Self { file, gzip, limits, progress } = self;
        let file: Box<dyn Write> =
            if gzip { Box::new(Packer::new(file, limits, least_size)) } else { Box::new(file) };
        BufWriter::with_capacity(1 << 16, Text { file, size: 0, limit: limits.text, progress })
    }
}

/// Counts the text on its way to the file.
struct Text<'a> {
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
fn listed<'a>(world: &'a World, context: &Context) -> Result<Cow<'a, Cells>> {
    let cells = world.universe.cells(context);
    cells.map_err(|why| anyhow!("{why}; a .mc file can hold it as a tree"))
}
