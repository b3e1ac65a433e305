//! Three dimensions as pictures: the slices side by side, in reading order.

use grid_core::prelude::*;
use grid_core::{Paint, Rule, Space};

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

pub fn film(slice: &Bitmap, context: &Context) -> Result<Film> {
    let steps = context.steps_up_to(STEPS, MOST_STEPS)?;
    let (reach, slices) = (steps as i64, 2 * steps as i64 + 1);
    let space = Space::new(slice.clone(), 3, Rule::CONWAY)?;
    let panel = covered(space.clone(), steps, context)?;
    // With a gap after each.
    let [width, height] = [panel.width(), panel.height()].map(|side| side as i64 + 1);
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
            let origin = Point::new(column * width, row * height) - panel.min;
            for cell in space.slice(&[z]).iter() {
                states[origin + cell] = 2 + z.unsigned_abs() as u8;
            }
        }
        Ok((states, space.population() as u64))
    };
    let film = Film::new(space, steps, |space| space.advance(1, &Context::new()), draw)?;
    Ok(film.with_palette(&PALETTE).counting("cubes active"))
}

/// The columns and rows in which any slice has a live cell at any step.
fn covered(mut space: Space, steps: u64, context: &Context) -> Result<Bounds> {
    let mut all = space.bounds();
    for _ in 0..steps {
        space.advance(1, context)?;
        all = all.into_iter().chain(space.bounds()).reduce(Bounds::union);
    }
    Ok(all.unwrap_or(Bounds { min: Point::ORIGIN, max: Point::ORIGIN }))
}
