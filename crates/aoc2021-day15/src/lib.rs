//! Advent of Code 2021, day 15: the way of least risk across a cave.

use anyhow::{Context as _, Result};
use grid_core::{Answer, Context, Entry, Film, Grid, Paint, Point, Puzzle, text};

pub static PUZZLE: Entry = Entry::of::<Chitons>();

struct Chitons;

impl Puzzle for Chitons {
    const NAME: &str = "aoc2021-day15";
    type Input = Grid<u8>;

    fn parse(text: &str) -> Result<Grid<u8>> {
        Ok(text::digits(text)?)
    }

    fn part1(map: &Grid<u8>, _: &Context) -> Result<Answer> {
        least_risk(&cave(map, 1)?)
    }

    fn part2(map: &Grid<u8>, _: &Context) -> Result<Answer> {
        least_risk(&cave(map, 5)?)
    }

    fn film(map: &Grid<u8>, context: &Context) -> Result<Film> {
        let cave = cave(map, context.setting("tiles", 1)?)?;
        let path = cave.ways(|step| step.to).path(Point::ORIGIN, cave.bottom_right());
        let shade = |risk: u8| (char::from(b'0' + risk), 0x08_0F_18 * u32::from(risk));
        let palette: Vec<Paint> = (1..=9).map(shade).collect();
        Ok(Film::of_path(&cave.map(|risk| risk - 1), &palette, path, context)?)
    }
}

/// Each tile to the right or below is riskier by 1, and after 9 comes 1 again.
fn cave(map: &Grid<u8>, tiles: usize) -> Result<Grid<u8>> {
    let rise = |tile: Point| (tile.manhattan(Point::ORIGIN) % 9) as u16;
    Ok(map.tiled(tiles, tiles, |tile, risk| ((u16::from(risk) + rise(tile) + 8) % 9 + 1) as u8)?)
}

fn least_risk(cave: &Grid<u8>) -> Result<Answer> {
    let risk = cave.ways(|step| step.to).distance(Point::ORIGIN, cave.bottom_right());
    Ok(risk.context("there is no way through the cave")?.into())
}
