//! Turns a frame into shades, and shades into the colours of a palette.
//!
//! A shade is a state and a strength. The strength is below 1 where a picture is scaled down, so
//! that one pixel stands for many cells and only some of them are live.

use anyhow::{Result, bail};
use grid_core::{Film, Grid, Paint, Picture, Window};

/// A state, and how strongly it shows against the background, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Shade {
    pub state: u8,
    pub strength: f32,
}

impl Shade {
    /// Lifts low densities, so that a lone glider in a huge pattern can still be seen.
    fn of_density(state: u8, density: f64) -> Self {
        match density {
            0.0 => Self::default(),
            _ => Self { state, strength: (0.3 + 0.7 * density.sqrt()) as f32 },
        }
    }
}

/// The film's current frame through `window`, and its count.
pub fn sample(film: &Film, window: Window) -> Result<(Grid<Shade>, u128)> {
    let (picture, count) = film.frame()?;
    let shades = match picture {
        Picture::Live(universe) => {
            universe.density(window)?.map(|&density| Shade::of_density(1, density))
        }
        Picture::States(states) => {
            let last = (film.palette().len() - 1) as u8;
            let mut sums = Grid::filled(window.size().0, window.size().1, (0.0, 0.0))?;
            for (cell, &state) in states.iter().filter(|(_, state)| **state != 0) {
                if let Some(pixel) = window.pixel(cell) {
                    sums[pixel].0 += f64::from(state.min(last));
                    sums[pixel].1 += 1.0;
                }
            }
            let cells = 4_f64.powi(window.scale().into());
            sums.map(|&(sum, count): &(f64, f64)| {
                Shade::of_density((sum / count).round() as u8, count / cells)
            })
        }
        _ => bail!("this kind of picture cannot be shown"),
    };
    Ok((shades, count))
}

/// The number of colours from the background down to the darker gap between cells.
const BACKGROUNDS: usize = 4;
/// A GIF has 256 palette indices, and one is needed for transparency.
const MOST_COLOURS: usize = 255;

/// A picture's palette: the background's colours, and then each state at `levels` strengths.
pub struct Colours {
    pub table: Vec<[u8; 3]>,
    levels: usize,
}

impl Colours {
    pub fn new(palette: &[Paint]) -> Self {
        let rgb = |&(_, colour): &Paint| [16, 8, 0].map(|shift| f32::from((colour >> shift) as u8));
        let background = rgb(&palette[0]);
        let levels = ((MOST_COLOURS - BACKGROUNDS) / (palette.len() - 1)).min(14);
        let ground =
            |level| background.map(|channel| (channel * (1.0 - 0.06 * level as f32)) as u8);
        let mut table: Vec<_> = (0..BACKGROUNDS).map(ground).collect();
        for colour in palette[1..].iter().map(rgb) {
            table.extend((1..=levels).map(|level| {
                let share = level as f32 / levels as f32;
                [0, 1, 2]
                    .map(|i| (background[i] + share * (colour[i] - background[i])).round() as u8)
            }));
        }
        Self { table, levels }
    }

    /// The colour of a pixel of which a cell with `shade` covers the share `cover`.
    pub fn index(&self, shade: Shade, cover: f32) -> u8 {
        match (shade.strength * cover * self.levels as f32 + 0.5) as usize {
            0 => ((1.0 - cover) * (BACKGROUNDS - 1) as f32 + 0.5) as u8,
            level => (BACKGROUNDS + (usize::from(shade.state) - 1) * self.levels + level - 1) as u8,
        }
    }
}
