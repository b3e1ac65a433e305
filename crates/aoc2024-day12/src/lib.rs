//! Advent of Code 2024, day 12: the price of fencing each region of a garden.

use anyhow::Result;
use grid_core::{Answer, Context, Entry, Film, Puzzle, Regions, text};

pub static PUZZLE: Entry = Entry::of::<Gardens>();

struct Gardens;

impl Puzzle for Gardens {
    const NAME: &str = "aoc2024-day12";
    type Input = Regions;

    fn parse(text: &str) -> Result<Regions> {
        Ok(text::chars(text)?.regions(|plant, beside| plant == beside))
    }

    fn part1(garden: &Regions, _: &Context) -> Result<Answer> {
        Ok(garden.iter().map(|region| region.area() * region.perimeter()).sum::<usize>().into())
    }

    fn part2(garden: &Regions, _: &Context) -> Result<Answer> {
        Ok(garden.iter().map(|region| region.area() * region.sides()).sum::<usize>().into())
    }

    fn film(garden: &Regions, context: &Context) -> Result<Film> {
        Ok(Film::of_regions(garden, context)?)
    }
}
