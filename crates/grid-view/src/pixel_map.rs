//! Which cell each pixel of a picture shows, worked out once for all frames.

use anyhow::Result;
use grid_core::{Film, Lattice, Point, Window};
use itertools::iproduct;

use crate::area::{Area, Framing};
use crate::shades::{self, Colours};

/// The distance between rows of hexagons that are one unit wide.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
/// Cells of at least this many pixels get their outline.
const OUTLINED: f64 = 4.0;
const LARGEST_CELL: f64 = 48.0;

/// Where the pixels go, which decides how a cell is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// A file. Large cells get an outline: a gap around them, and smooth corners.
    Picture,
    /// A file that must be small. Cells are plain blocks of colour, which pack far better.
    Flat,
    /// A terminal, where a pixel is half a character.
    Terminal,
}

/// A picture's size and colours, and the cell behind each of its pixels.
pub struct PixelMap {
    pub width: usize,
    pub height: usize,
    /// The number of pixels across a cell.
    pub cell: usize,
    pub is_outlined: bool,
    pub colours: Colours,
    pub window: Window,
    /// For each pixel, the window's column and row, and how much of the pixel that cell covers.
    pixels: Vec<(i16, i16, f32)>,
}

impl PixelMap {
    /// The largest view of `area` within `width`×`height` pixels.
    pub fn new(film: &Film, area: Area, width: usize, height: usize, medium: Medium) -> Self {
        let pixels_per_cell = |framing: &Framing| {
            (width as f64 / framing.width).min(height as f64 / framing.rows as f64)
        };
        let framing = area.framed(film.lattice(), |framing| pixels_per_cell(framing) >= 1.0);
        let cell = pixels_per_cell(&framing).floor().clamp(1.0, LARGEST_CELL);
        let outlined = medium == Medium::Picture && cell >= OUTLINED;
        // True hexagons stand closer than their width, and their tips reach into the next row.
        let (row, tip) = match framing.lattice {
            Lattice::Hex if outlined => (HEX_ROW, 1.0 / 6.0),
            // Losing a row in seven does no harm where a pixel is a density anyway.
            Lattice::Hex
                if framing.window.scale() > 0 || cell > 1.0 && medium != Medium::Terminal =>
            {
                (HEX_ROW, 0.0)
            }
            _ => (1.0, 0.0),
        };
        let width = width.min((framing.width * cell).ceil() as usize);
        let height = height.min(((framing.rows as f64 + 2.0 * tip) * row * cell).ceil() as usize);

        let pixels = iproduct!(0..height, 0..width).map(|(y, x)| {
            // In cells, with the middle of the window's first cell at (0, 0).
            let (x, y) =
                ((x as f64 + 0.5) / cell - 0.5, (y as f64 + 0.5) / (cell * row) - 0.5 - tip);
            let (place, inside) = match framing.lattice {
                Lattice::Hex if outlined => in_hexagon(x + framing.left / 2.0, y),
                Lattice::Hex => in_square(x + (framing.left + y.round()) / 2.0 - 0.01, y),
                _ => in_square(x, y),
            };
            let gap = (0.04 * cell).max(0.35);
            let cover = if outlined { (inside * cell - gap + 0.5).clamp(0.0, 1.0) } else { 1.0 };
            (place.0 as i16, place.1 as i16, cover as f32)
        });
        Self {
            width,
            height,
            cell: cell as usize,
            is_outlined: outlined,
            colours: Colours::new(film.palette()),
            window: framing.window,
            pixels: pixels.collect(),
        }
    }

    /// The film's current frame as indices into `colours`, and its count.
    pub fn draw(&self, film: &Film) -> Result<(Vec<u8>, u128)> {
        let (shades, count) = shades::sample(film, self.window)?;
        let pixels = self.pixels.iter().map(|&(x, y, cover)| {
            let shade = shades.get(Point::new(x.into(), y.into())).copied().unwrap_or_default();
            self.colours.index(shade, cover)
        });
        Ok((pixels.collect(), count))
    }
}

/// The cell around a point, and the point's distance from its rounded edge.
fn in_square(x: f64, y: f64) -> ((f64, f64), f64) {
    const CORNER: f64 = 0.22;
    let place = ((x + 0.5).floor(), (y + 0.5).floor());
    let [dx, dy] =
        [x - place.0, y - place.1].map(|offset| (offset.abs() - (0.5 - CORNER)).max(0.0));
    (place, CORNER - dx.hypot(dy))
}

/// The same for hexagons, with `y` in rows.
fn in_hexagon(x: f64, y: f64) -> ((f64, f64), f64) {
    let [upper, lower] = [y.floor(), y.floor() + 1.0].map(|row| {
        let column = (x + row / 2.0).round();
        let (dx, dy) = ((x + row / 2.0 - column).abs(), (y - row).abs() * HEX_ROW);
        ((column, row), 0.5 - dx.max(dx / 2.0 + dy * HEX_ROW))
    });
    if upper.1 > lower.1 { upper } else { lower }
}
