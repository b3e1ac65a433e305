//! Advent of Code 2024, day 6: a guard patrols a lab, and turns right at every obstacle.

use anyhow::{Context as _, Result};
use grid_core::{Answer, Context, Ending, Entry, Film, Grid, Heading, Point, Puzzle, Stride, text};

pub static PUZZLE: Entry = Entry::of::<Patrol>();

struct Patrol;

fn guard(ahead: u8, heading: Heading) -> Stride {
    if ahead == b'#' { Stride::Turn(heading.turn_right()) } else { Stride::Enter(heading) }
}

impl Puzzle for Patrol {
    const NAME: &str = "aoc2024-day06";
    type Input = (Grid<u8>, Point);

    fn parse(text: &str) -> Result<Self::Input> {
        let lab = text::tiles(text, ".#^")?;
        let start = lab.find_one(b'^').context("the guard")?;
        Ok((lab, start))
    }

    fn part1((lab, start): &Self::Input, _: &Context) -> Result<Answer> {
        let patrol = lab.walk(*start, Heading::North, guard)?;
        Ok(match patrol.ending() {
            Ending::Loops => "never".into(),
            _ => patrol.cells().count().into(),
        })
    }

    fn part2((lab, start): &Self::Input, _: &Context) -> Result<Answer> {
        let patrol = lab.walk(*start, Heading::North, guard)?;
        let traps = |&at: &Point| at != *start && patrol.ending_with(at, b'#') == Ending::Loops;
        Ok(match patrol.ending() {
            Ending::Loops => "never".into(),
            _ => patrol.cells().filter(traps).count().into(),
        })
    }

    fn film((lab, start): &Self::Input, context: &Context) -> Result<Film> {
        let path = lab.walk(*start, Heading::North, guard)?.cells().collect();
        let palette = [('.', 0x141B2B), ('#', 0x64748B)];
        Ok(Film::of_path(&lab.map(|&tile| tile == b'#'), &palette, Some(path), context)?)
    }
}
