//! Advent of Code 2024, day 10: hiking trails that climb from height 0 to 9, by 1 at each step.

use grid_core::prelude::*;
use grid_core::{Reachable, Step};

puzzle!(parse, prepare, part1, part2, film);

fn climbs(step: Step<u8>) -> bool {
    step.to == step.from + 1
}

fn parse(text: &str) -> Result<Grid<u8>> {
    Ok(text::tiles(text, ".0123456789")?)
}

fn prepare(map: &Grid<u8>, context: &Context) -> Result<Reachable> {
    Ok(map.ways(climbs).from(map.positions(b'0')).to(map.positions(b'9')).reach(context)?)
}

fn part1(map: &Grid<u8>, trails: &Reachable, context: &Context) -> Result<usize> {
    Ok(trails.cells_per_start(|at| map[at] == b'9', context)?.iter().sum())
}

fn part2(trails: &Reachable) -> Result<u128> {
    Ok(trails.count_paths()?)
}

fn film(map: &Grid<u8>, context: &Context) -> Result<Film> {
    let search = map.ways(climbs).from(map.positions(b'0')).to(map.positions(b'9'));
    Ok(Film::of_search(&search, |at| map[at] == b'.', context)?)
}
