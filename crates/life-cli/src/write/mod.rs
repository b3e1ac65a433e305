//! Saves a pattern in the format that the file's name asks for, such that it reads back.

mod destination;
mod gzip;
mod macrocell;
mod plaintext;
mod rle;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use grid_core::Context;
use grid_shell::{Progress, WrongCall};

use crate::limits::Limits;
use crate::world::World;
use destination::{Destination, Warning};

/// The function that writes a format.
type Format = fn(&World, &Context, Destination) -> Result<Warning>;

const FORMATS: [(&str, Format); 3] =
    [(".rle", rle::write), (".cells", plaintext::write), (".mc", macrocell::write)];

/// A file to save to, and the format that its name asks for.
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
