//! Advent of Code 2024, day 18: the way across a memory space on which bytes fall.

use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

fn parse(text: &str) -> Result<Vec<Point>> {
    Ok(text::points(text)?)
}

fn part1(bytes: &[Point], context: &Context) -> Result<Answer> {
    let space = ages(bytes, context.setting("bytes", 1024)?, context)?;
    let steps = space.ways(|step| step.to == 0).distance(Point::ORIGIN, space.bottom_right());
    Ok(steps.filter(|_| space[Point::ORIGIN] == 0).map_or("blocked".into(), Answer::from))
}

/// A way is cut by its oldest byte, so the last to be cut is the one where that is youngest.
fn part2(bytes: &[Point], context: &Context) -> Result<Answer> {
    let space = ages(bytes, bytes.len(), context)?;
    let age = space.ways(|step| step.to).bottleneck(Point::ORIGIN, space.bottom_right());
    let age = age.unwrap_or(0).max(space[Point::ORIGIN].into()) as usize;
    Ok(bytes.get(bytes.len() - age).map_or("never".into(), Answer::from))
}

fn film(bytes: &[Point], context: &Context) -> Result<Film> {
    let hit = ages(bytes, context.setting("bytes", 1024)?, context)?.map(|&age| age > 0);
    let path = hit.ways(|step| !step.from && !step.to).path(Point::ORIGIN, hit.bottom_right());
    Ok(Film::of_path(&hit, &[('.', 0x141B2B), ('#', 0x4B6EA8)], path, context)?)
}

/// The age of each cell's first byte once `fallen` have come: 1 for the last, and 0 for none.
fn ages(bytes: &[Point], fallen: usize, context: &Context) -> Result<Grid<u32>> {
    let (size, bytes) = (context.setting("size", 71)?, &bytes[..fallen.min(bytes.len())]);
    let mut space = Grid::filled(size, size, 0).context("the setting size")?;
    for (later, &at) in bytes.iter().rev().enumerate() {
        let Some(cell) = space.get_mut(at) else {
            bail!("byte {} falls on {at}, outside size={size}", bytes.len() - later);
        };
        *cell = later as u32 + 1;
    }
    Ok(space)
}
