//! Advent of Code 2023, day 14: round rocks roll on a platform that tilts.

use anyhow::Result;
use grid_core::Heading::{East, North, South, West};
use grid_core::{Answer, Beyond, Context, Entry, Field, Film, Puzzle, Stencil};

pub static PUZZLE: Entry = Entry::of::<Dish>();

struct Dish;

fn spin() -> Stencil {
    let [north, west, south, east] = [North, West, South, East].map(Stencil::slide);
    north.then(west).then(south).then(east)
}

fn load_after(dish: &Field, rule: &Stencil, steps: u64, context: &Context) -> Result<Answer> {
    let mut dish = dish.clone();
    dish.advance(rule, steps, context)?;
    let height = dish.area().max.y + 1;
    Ok(dish.cells('O')?.map(|rock| height - rock.y).sum::<i64>().into())
}

impl Puzzle for Dish {
    const NAME: &str = "aoc2023-day14";
    type Input = Field;

    fn parse(text: &str) -> Result<Field> {
        Ok(Field::parse(text, ".O#", Beyond::Dead)?)
    }

    fn part1(dish: &Field, context: &Context) -> Result<Answer> {
        load_after(dish, &Stencil::slide(North), 1, context)
    }

    fn part2(dish: &Field, context: &Context) -> Result<Answer> {
        load_after(dish, &spin(), context.steps(1_000_000_000), context)
    }

    fn film(dish: &Field, context: &Context) -> Result<Film> {
        Ok(Film::of_field(dish, spin(), 150, context)?.counting("round rocks"))
    }
}
