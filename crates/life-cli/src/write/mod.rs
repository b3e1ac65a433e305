//! Saves a pattern in the format that the file's name asks for.

mod macrocell;
mod plaintext;
mod rle;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use grid_core::Context;
use grid_shell::{WrongCall, complain};

use crate::world::World;

/// Writes a world, and returns a warning if the format does it less than justice.
pub type Format = fn(&World, &Context, &mut dyn Write) -> Result<Option<String>>;

pub const FORMATS: [(&str, Format); 3] =
    [(".rle", rle::write), (".cells", plaintext::write), (".mc", macrocell::write)];

pub struct Output<'a> {
    path: &'a Path,
    format: Format,
    gzip: bool,
}

impl<'a> Output<'a> {
    /// Finds now what would otherwise fail after a long run.
    pub fn new(path: &'a Path) -> Result<Self> {
        let name = path.to_string_lossy().to_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let format = FORMATS.iter().find(|(ending, _)| unpacked.unwrap_or(&name).ends_with(ending));
        let &(_, format) = format.ok_or_else(|| {
            let endings = ".rle, .cells or .mc (each may have .gz after it), .gif or .png";
            WrongCall(format!("the name {} must end in {endings}", path.display()))
        })?;
        ensure!(path.with_file_name(".").is_dir(), "there is no folder for {}", path.display());
        Ok(Self { path, format, gzip: unpacked.is_some() })
    }

    pub fn save(&self, world: &World, context: &Context) -> Result<()> {
        let mut warning = None;
        grid_shell::write_atomically(self.path, |file| {
            if self.gzip {
                let mut packer = BufWriter::new(GzEncoder::new(file, Compression::default()));
                warning = (self.format)(world, context, &mut packer)?;
                packer.into_inner().map_err(|error| error.into_error())?.finish()?;
            } else {
                warning = (self.format)(world, context, file)?;
            }
            Ok(())
        })?;
        warning.into_iter().for_each(|warning| complain(format!("warning: {warning}")));
        Ok(())
    }
}

/// The cells for a format that spells each one out.
fn listed<'a>(
    world: &'a World,
    context: &Context,
) -> Result<std::borrow::Cow<'a, grid_core::Cells>> {
    let cells = world.universe.cells(context);
    cells.map_err(|why| anyhow::anyhow!("{why}; a .mc file can hold it as a tree"))
}
