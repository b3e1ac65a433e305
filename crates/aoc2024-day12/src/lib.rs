//! Advent of Code 2024, day 12: the price of fencing each region of a garden.

use grid_core::Regions;
use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

fn parse(text: &str) -> Result<Regions> {
    Ok(text::chars(text)?.regions(|plant, beside| plant == beside))
}

fn part1(garden: &Regions) -> usize {
    garden.iter().map(|region| region.area() * region.perimeter()).sum()
}

fn part2(garden: &Regions) -> usize {
    garden.iter().map(|region| region.area() * region.sides()).sum()
}

fn film(garden: &Regions, context: &Context) -> Result<Film> {
    Ok(Film::of_regions(garden, context)?)
}
