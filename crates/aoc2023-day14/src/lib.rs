//! Advent of Code 2023, day 14: round rocks roll on a platform that tilts.

use grid_core::Heading::{East, North, South, West};
use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

fn spin() -> Stencil {
    let [north, west, south, east] = [North, West, South, East].map(Stencil::slide);
    north.then(west).then(south).then(east)
}

fn parse(text: &str) -> Result<Field> {
    Ok(Field::parse(text, ".O#", Beyond::Dead)?)
}

fn part1(dish: &Field, context: &Context) -> Result<i64> {
    load_after(dish.clone(), &Stencil::slide(North), 1, context)
}

fn part2(dish: &Field, context: &Context) -> Result<i64> {
    load_after(dish.clone(), &spin(), context.steps(1_000_000_000), context)
}

fn film(dish: &Field, context: &Context) -> Result<Film> {
    Ok(Film::of_field(dish, spin(), 150, context)?.counting("round rocks"))
}

fn load_after(mut dish: Field, rule: &Stencil, steps: u64, context: &Context) -> Result<i64> {
    dish.advance(rule, steps, context)?;
    let height = dish.area().max.y + 1;
    Ok(dish.cells('O')?.map(|rock| height - rock.y).sum())
}
