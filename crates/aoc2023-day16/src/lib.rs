//! Advent of Code 2023, day 16: beams of light among mirrors and splitters.

use anyhow::Result;
use grid_core::{Answer, Context, Entry, Film, Grid, Heading, Point, Puzzle, Shared, States, text};

pub static PUZZLE: Entry = Entry::of::<Contraption>();

struct Contraption {
    cave: Grid<u8>,
    lit: Shared<Vec<usize>>,
}

impl Puzzle for Contraption {
    const NAME: &str = "aoc2023-day16";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self { cave: text::tiles(text, r"./\|-")?, lit: Shared::new() })
    }

    fn part1(contraption: &Self, context: &Context) -> Result<Answer> {
        Ok(lit(contraption, context)?[0].into())
    }

    fn part2(contraption: &Self, context: &Context) -> Result<Answer> {
        Ok(lit(contraption, context)?.iter().max().unwrap_or(&0).into())
    }

    fn film(Self { cave, .. }: &Self, context: &Context) -> Result<Film> {
        let beams = beams(cave);
        Ok(Film::of_search(&beams.from_each([FIRST_BEAM]), |at| cave[at] != b'.', context)?)
    }
}

const FIRST_BEAM: (Point, Heading) = (Point::ORIGIN, Heading::East);

/// A state is a tile, and the heading with which a beam enters it.
fn beams(cave: &Grid<u8>) -> States<'_, Heading> {
    cave.states(|at, heading: Heading, moves| {
        let mut shine = |way: Heading| moves.to(at + way, way, 1);
        if cave[at] == if heading.is_horizontal() { b'|' } else { b'-' } {
            shine(heading.turn_left());
            shine(heading.turn_right());
        } else {
            shine(heading.reflect(cave[at]));
        }
    })
}

/// How many tiles the first beam lights, and then each beam that can enter the cave.
fn lit<'a>(Contraption { cave, lit }: &'a Contraption, context: &Context) -> Result<&'a [usize]> {
    let (beams, starts) = (beams(cave), [FIRST_BEAM].into_iter().chain(cave.entrances()));
    Ok(lit.get(|| beams.from_each(starts).reach(context)?.cells_per_start(|_| true, context))?)
}
