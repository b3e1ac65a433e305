//! Advent of Code 2020, day 17: Conway's rule in three and four dimensions.
//!
//! The input is one flat slice, so space stays symmetric about it, and [`Space`] steps only one
//! slice of each kind.

mod film;

use anyhow::Result;
use grid_core::{Answer, Bitmap, Context, Entry, Film, Puzzle, Rule, Space, text};

pub static PUZZLE: Entry = Entry::of::<Cubes>();

const STEPS: u64 = 6;

struct Cubes;

impl Puzzle for Cubes {
    const NAME: &str = "aoc2020-day17";
    type Input = Bitmap;

    fn parse(text: &str) -> Result<Bitmap> {
        Ok(text::picture(text)?)
    }

    fn part1(slice: &Bitmap, context: &Context) -> Result<Answer> {
        live_cells(slice, 3, context)
    }

    fn part2(slice: &Bitmap, context: &Context) -> Result<Answer> {
        live_cells(slice, 4, context)
    }

    fn film(slice: &Bitmap, context: &Context) -> Result<Film> {
        film::new(slice, context)
    }
}

fn live_cells(slice: &Bitmap, dimensions: usize, context: &Context) -> Result<Answer> {
    let mut space = Space::new(slice.clone(), dimensions, Rule::CONWAY)?;
    space.advance(context.steps(STEPS), context)?;
    Ok(space.population().into())
}
