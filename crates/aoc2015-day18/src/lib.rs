//! Advent of Code 2015, day 18: a grid of lights plays Life, in part 2 with its corners stuck on.

use grid_core::prelude::*;
use grid_core::{Near, Word};

puzzle!(parse, part1, part2, film);

stencil! {
    fn conway<W: Word>(lit: &Near<W>) -> W {
        let near = lit.neighbours();
        near.exactly(3) | near.exactly(2) & lit.here
    }

    fn life([lit]) {
        [conway(lit)]
    }

    fn faulty_life([lit, stuck]) {
        [conway(lit) | stuck.here]
    }
}

fn parse(text: &str) -> Result<Bitmap> {
    Ok(text::picture(text)?)
}

fn part1(lit: &Bitmap, context: &Context) -> Result<u64> {
    let mut lights = Field::new(std::slice::from_ref(lit), ".#", Beyond::Dead)?;
    lights.advance(&life(), context.steps(100), context)?;
    Ok(lights.population('#')?)
}

fn part2(lit: &Bitmap, context: &Context) -> Result<u64> {
    let mut lights = with_stuck_corners(lit)?;
    lights.advance(&faulty_life(), context.steps(100), context)?;
    Ok(lights.population('#')?)
}

fn film(lit: &Bitmap, context: &Context) -> Result<Film> {
    Ok(Film::of_field(&with_stuck_corners(lit)?, faulty_life(), 100, context)?.counting("lit"))
}

fn with_stuck_corners(lit: &Bitmap) -> Result<Field> {
    let mut stuck = Bitmap::new(lit.width(), lit.height())?;
    for corner in [0, lit.width() - 1].into_iter().cartesian_product([0, lit.height() - 1]) {
        stuck.set(corner.into(), true);
    }
    Ok(Field::new(&[lit.clone() | &stuck, stuck], ".#*", Beyond::Dead)?)
}
