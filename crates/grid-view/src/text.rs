//! A frame as lines of text: plain, or as coloured half blocks.

use std::fmt::Write;

use anyhow::Result;
use crossterm::Command;
use crossterm::style::{Color, ResetColor, SetBackgroundColor, SetForegroundColor};
use grid_core::{Film, Lattice, Point};

use crate::area::{Area, Framing};
use crate::pixel_map::PixelMap;
use crate::shades::{self, Shade};

/// Characters from light to dense, for where one stands for many cells.
const RAMP: [char; 6] = [':', '-', '+', '*', '#', '@'];

/// Draws a frame with a character for each cell. Hexagons take two columns, so that rows can be
/// offset by half a cell.
pub struct Plain(pub Framing);

impl Plain {
    pub fn new(film: &Film, area: Area, columns: usize, rows: usize) -> Self {
        Self(area.framed(film.lattice(), |framing| {
            Self(*framing).width() <= columns && framing.rows <= rows
        }))
    }

    pub fn width(&self) -> usize {
        (if self.0.lattice == Lattice::Hex { 2.0 * self.0.width - 1.0 } else { self.0.width })
            as usize
    }

    /// The film's current frame, and its count.
    pub fn lines(&self, film: &Film) -> Result<(Vec<String>, u128)> {
        let Framing { window, lattice, left, rows, .. } = self.0;
        let (shades, count) = shades::sample(film, window)?;
        let symbol = |x, y| match shades.get(Point::new(x, y)).copied().unwrap_or_default() {
            Shade { state: 1.., strength } if window.scale() > 0 && film.palette().len() == 2 => {
                RAMP[(((strength - 0.3) / 0.7 * RAMP.len() as f32) as usize).min(RAMP.len() - 1)]
            }
            Shade { state, .. } => Some(film.palette()[usize::from(state)].0)
                .filter(|symbol| !symbol.is_control())
                .unwrap_or('?'),
        };
        let line = |y: i64| -> String {
            let character = |x: i64| match (lattice, x + left as i64 + y) {
                (Lattice::Hex, halves) if halves % 2 == 0 => symbol(halves / 2, y),
                (Lattice::Hex, _) => ' ',
                _ => symbol(x, y),
            };
            (0..self.width() as i64).map(character).collect::<String>().trim_end().into()
        };
        Ok(((0..rows as i64).map(line).collect(), count))
    }
}

/// The film's current frame, two pixels to a character, and its count.
pub fn coloured_lines(pixel_map: &PixelMap, film: &Film) -> Result<(Vec<String>, u128)> {
    let (pixels, count) = pixel_map.draw(film)?;
    let true_colour = crossterm::style::available_color_count() > 256;
    let colour = |index: Option<&u8>| match index
        .map(|&index| pixel_map.colours.table[usize::from(index)])
    {
        None => Color::Reset,
        Some([r, g, b]) if true_colour => Color::Rgb { r, g, b },
        Some(rgb) => Color::AnsiValue(nearest_of_256(rgb)),
    };
    let mut lines = Vec::new();
    for rows in pixels.chunks(2 * pixel_map.width) {
        let (upper, lower) = rows.split_at(pixel_map.width);
        let (mut line, mut current) = (String::new(), None);
        for (x, top) in upper.iter().enumerate() {
            let pair = (Some(top), lower.get(x));
            if current.replace(pair) != Some(pair) {
                SetForegroundColor(colour(pair.0)).write_ansi(&mut line)?;
                SetBackgroundColor(colour(pair.1)).write_ansi(&mut line)?;
            }
            line.write_char('▀')?;
        }
        ResetColor.write_ansi(&mut line)?;
        lines.push(line);
    }
    Ok((lines, count))
}

/// The nearest of xterm's 6×6×6 cube and its 24 greys.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = rgb.map(|channel| {
        (0..6).min_by_key(|&step| CUBE[usize::from(step)].abs_diff(channel)).unwrap_or(0)
    });
    let grey = ((rgb.map(u32::from).iter().sum::<u32>() / 3).saturating_sub(3) / 10).min(23) as u8;
    let error =
        |other: [u8; 3]| (0..3).map(|i| u32::from(rgb[i].abs_diff(other[i])).pow(2)).sum::<u32>();
    match error(steps.map(|step: u8| CUBE[usize::from(step)])) <= error([8 + 10 * grey; 3]) {
        true => 16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        false => 232 + grey,
    }
}
