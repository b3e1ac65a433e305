//! The kinds of picture file, and the writing of a PNG.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use grid_core::Film;

use crate::area::Area;
use crate::pixel_map::{Medium, PixelMap};

pub enum Format {
    Gif,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

pub fn write_png(film: &Film, area: Area, size: usize, out: &mut dyn Write) -> Result<()> {
    let pixel_map = PixelMap::new(film, area, size, size, Medium::Picture);
    let mut encoder = png::Encoder::new(out, pixel_map.width as u32, pixel_map.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(pixel_map.colours.table.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixel_map.draw(film)?.0)?;
    Ok(writer.finish()?)
}
