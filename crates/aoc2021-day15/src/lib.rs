//! Advent of Code 2021, day 15: the way of least risk across a cave.

use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

fn parse(text: &str) -> Result<Grid<u8>> {
    Ok(text::digits(text)?)
}

fn part1(map: &Grid<u8>) -> Result<Option<u64>> {
    cave(map, 1).map(least_risk)
}

fn part2(map: &Grid<u8>) -> Result<Option<u64>> {
    cave(map, 5).map(least_risk)
}

fn film(map: &Grid<u8>, context: &Context) -> Result<Film> {
    let cave = cave(map, context.setting("tiles", 1)?)?;
    let path = cave.ways(|step| step.to).path(Point::ORIGIN, cave.bottom_right());
    let shade = |risk: u8| (char::from(b'0' + risk), 0x08_0F_18 * u32::from(risk));
    let palette = (1..=9).map(shade).collect_vec();
    Ok(Film::of_path(&cave.map(|risk| risk - 1), &palette, path, context)?)
}

/// Each tile to the right or below is riskier by 1, and after 9 comes 1 again.
fn cave(map: &Grid<u8>, tiles: usize) -> Result<Grid<u8>> {
    let rise = |tile: Point| (tile.manhattan(Point::ORIGIN) % 9) as u16;
    Ok(map.tiled(tiles, tiles, |tile, risk| ((u16::from(risk) + rise(tile) + 8) % 9 + 1) as u8)?)
}

fn least_risk(cave: Grid<u8>) -> Option<u64> {
    cave.ways(|step| step.to).distance(Point::ORIGIN, cave.bottom_right())
}
