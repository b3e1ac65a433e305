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
    let all = dots.iter().map(|&dot| Bounds { min: dot, max: dot }).reduce(Bounds::union);
    let Some(all @ Bounds { min, .. }) = all else { return Ok((picture, 0)) };
    let (width, height) = (all.width() as f64, all.height() as f64);
    let zoom = (WIDTH as f64 / width).min(HEIGHT as f64 / height);
    let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
    let span = |offset: u64, size: f64, room: usize| {
        let margin = ((room as f64 / zoom - size) / 2.0).floor();
        let start = ((margin + offset as f64) * zoom) as i64;
        start..(start + zoom.ceil() as i64).min(room as i64)
    };
    for dot in &dots {
        for y in span(dot.y.abs_diff(min.y), height, HEIGHT) {
            span(dot.x.abs_diff(min.x), width, WIDTH).for_each(|x| picture[Point::new(x, y)] = 1);
        }
    }
    Ok((picture, dots.len() as u64))
}
