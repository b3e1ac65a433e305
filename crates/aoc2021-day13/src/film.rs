//! Draws the dots. Each fold halves the sheet, so the picture zooms in to keep them in sight.

use grid_core::prelude::*;

use crate::Sheet;
use crate::fold::folded;

/// The picture fits a terminal of 80 columns and 24 lines.
const WIDTH: usize = 80;
const HEIGHT: usize = 44;

pub fn film(Sheet { dots, folds }: &Sheet, context: &Context) -> Result<Film> {
    let (steps, folds) = (context.steps(u64::MAX).min(folds.len() as u64), folds.to_vec());
    let step = move |(dots, done): &mut (Vec<Point>, usize)| {
        *dots = folded(dots, &folds[*done..=*done]);
        *done += 1;
        Ok(())
    };
    Ok(Film::new((dots.to_vec(), 0), steps, step, |(dots, _)| draw(dots))?.counting("dots"))
}

/// The dots, scaled to fit the picture and centred in it, and their number.
fn draw(dots: &[Point]) -> Result<(Grid<u8>, u64), grid_core::Error> {
    let mut picture = Grid::filled(WIDTH, HEIGHT, 0)?;
    let dots: HashSet<_> = dots.iter().copied().collect();
    let Some(all) = Bounds::around(dots.iter().copied()) else { return Ok((picture, 0)) };
    let (width, height) = (all.width() as f64, all.height() as f64);
    let zoom = (WIDTH as f64 / width).min(HEIGHT as f64 / height);
    let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
    let span = |offset: u64, size: f64, room: usize| {
        let margin = ((room as f64 / zoom - size) / 2.0).floor();
        let start = ((margin + offset as f64) * zoom) as i64;
        start..(start + zoom.ceil() as i64).min(room as i64)
    };
    for dot in &dots {
        let rows = span(dot.y.abs_diff(all.min.y), height, HEIGHT);
        let cells = span(dot.x.abs_diff(all.min.x), width, WIDTH).cartesian_product(rows);
        cells.for_each(|cell| picture[cell] = 1);
    }
    Ok((picture, dots.len() as u64))
}
