//! Advent of Code 2024, day 10: hiking trails that climb from height 0 to 9, by 1 at each step.

use anyhow::Result;
use grid_core::{Answer, Context, Entry, Film, Grid, Puzzle, Reachable, Shared, Step, text};

pub static PUZZLE: Entry = Entry::of::<Hills>();

struct Hills {
    map: Grid<u8>,
    trails: Shared<Reachable>,
}

impl Puzzle for Hills {
    const NAME: &str = "aoc2024-day10";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self { map: text::tiles(text, ".0123456789")?, trails: Shared::new() })
    }

    fn part1(hills: &Self, context: &Context) -> Result<Answer> {
        let peaks = trails(hills, context)?.cells_per_start(|at| hills.map[at] == b'9', context)?;
        Ok(peaks.iter().sum::<usize>().into())
    }

    fn part2(hills: &Self, context: &Context) -> Result<Answer> {
        Ok(trails(hills, context)?.count_paths()?.into())
    }

    fn film(Self { map, .. }: &Self, context: &Context) -> Result<Film> {
        let ways = map.ways(climbs);
        let search = ways.from(map.positions(b'0')).to(map.positions(b'9'));
        Ok(Film::of_search(&search, |at| map[at] == b'.', context)?)
    }
}

fn climbs(step: Step<u8>) -> bool {
    step.to == step.from + 1
}

fn trails<'a>(Hills { map, trails }: &'a Hills, context: &Context) -> Result<&'a Reachable> {
    let ways = map.ways(climbs);
    Ok(trails.get(|| ways.from(map.positions(b'0')).to(map.positions(b'9')).reach(context))?)
}
