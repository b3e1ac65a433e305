//! Three dimensions as pictures: the slices side by side, in reading order.

use anyhow::Result;
use grid_core::{Bitmap, Context, Film, Grid, Paint, Point, Rule, Space};

use crate::STEPS;

/// Beyond this, the picture is too large to make out a cell.
const MOST_STEPS: u64 = 100;

/// The gap between slices, a dead cell, and then live cells by distance from the first slice.
const PALETTE: [Paint; 9] = [
    (' ', 0x0B0D17),
    ('.', 0x1C2136),
    ('#', 0xFFE08A),
    ('#', 0xFFB070),
    ('#', 0xFF8577),
    ('#', 0xF06BA0),
    ('#', 0xC26FD8),
    ('#', 0x8C83F5),
    ('#', 0x5CA8FF),
];

pub fn new(slice: &Bitmap, context: &Context) -> Result<Film> {
    let steps = context.steps_up_to(STEPS, MOST_STEPS)?;
    let (reach, slices) = (steps as i64, 2 * steps as i64 + 1);
    // A slice's panel has room for all its growth, and a gap after it.
    let [width, height] = [slice.width(), slice.height()].map(|side| side as i64 + slices);
    let rows = (slices * width / (2 * height)).isqrt().min(slices) | 1;
    let columns = ((slices + rows - 1) / rows) | 1;
    let middle = rows * columns / 2;

    let in_panel = |Point { x, y }| {
        let z = y / height * columns + x / width - middle;
        u8::from(x % width < width - 1 && y % height < height - 1 && z.abs() <= reach)
    };
    let empty =
        Grid::from_fn((columns * width - 1) as usize, (rows * height - 1) as usize, in_panel)?;
    let draw = move |space: &Space| {
        let mut states = empty.clone();
        for z in -reach..=reach {
            let (row, column) = ((middle + z) / columns, (middle + z) % columns);
            let origin = Point::new(column * width + reach, row * height + reach);
            space
                .slice(&[z])
                .iter()
                .for_each(|cell| states[origin + cell] = 2 + z.unsigned_abs() as u8);
        }
        Ok((states, space.population() as u64))
    };
    let space = Space::new(slice.clone(), 3, Rule::CONWAY)?;
    let film = Film::new(space, steps, |space| space.advance(1, &Context::new()), draw)?;
    Ok(film.with_palette(&PALETTE).counting("cubes active"))
}
