//! GIF and PNG.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use grid_core::{Context, Film};

use crate::area::{Area, each_frame};
use crate::pixel_map::{Medium, PixelMap};

/// In hundredths of a second: the last frame stays a while, and a short film goes slowly.
const LAST_DELAY: u16 = 150;
const DELAYS: (u64, u64) = (8, 50);
const SHORT_FILM: u64 = 500;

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

/// Writes each frame as it is made.
pub fn write_gif(
    film: &mut Film,
    area: Area,
    size: usize,
    every: u64,
    context: &Context,
    out: &mut dyn Write,
) -> Result<()> {
    let pixel_map = PixelMap::new(film, area, size, size, Medium::Picture);
    let (width, height) = (pixel_map.width as u16, pixel_map.height as u16);
    let mut encoder =
        gif::Encoder::new(out, width, height, pixel_map.colours.table.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let delay = (SHORT_FILM / (film.steps() / every).max(1)).clamp(DELAYS.0, DELAYS.1) as u16;
    each_frame(film, every, "drawing", context, |film| {
        let delay = if film.step() == film.steps() { LAST_DELAY } else { delay };
        let buffer = pixel_map.draw(film)?.0.into();
        Ok(encoder.write_frame(&gif::Frame {
            width,
            height,
            delay,
            buffer,
            ..Default::default()
        })?)
    })?;
    encoder.into_inner()?;
    Ok(())
}
