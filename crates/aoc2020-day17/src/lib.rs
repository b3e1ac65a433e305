//! Advent of Code 2020, day 17: Conway's rule in three and four dimensions.
//!
//! The input is one flat slice, so space stays symmetric about it, and [`Space`] steps only one
//! slice of each kind.

mod film;

use grid_core::prelude::*;
use grid_core::{Rule, Space};

use film::film;

puzzle!(parse, part1, part2, film);

const STEPS: u64 = 6;

fn parse(text: &str) -> Result<Bitmap> {
    Ok(text::picture(text)?)
}

fn part1(slice: &Bitmap, context: &Context) -> Result<u128> {
    live_cells(slice, 3, context)
}

fn part2(slice: &Bitmap, context: &Context) -> Result<u128> {
    live_cells(slice, 4, context)
}

fn live_cells(slice: &Bitmap, dimensions: usize, context: &Context) -> Result<u128> {
    let mut space = Space::new(slice.clone(), dimensions, Rule::CONWAY)?;
    space.advance(context.steps(STEPS), context)?;
    Ok(space.population())
}
