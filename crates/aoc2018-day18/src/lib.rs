//! Advent of Code 2018, day 18: open ground turns to trees, trees to lumberyards, and back.

use anyhow::Result;
use grid_core::{Answer, Beyond, Context, Entry, Field, Film, Puzzle, stencil};

pub static PUZZLE: Entry = Entry::of::<Lumber>();

struct Lumber;

stencil! {
    fn minute([trees, yards]) {
        let (woods, mills) = (trees.neighbours(), yards.neighbours());
        let open = !(trees.here | yards.here);
        [
            open & woods.at_least(3) | trees.here & !mills.at_least(3),
            trees.here & mills.at_least(3) | yards.here & mills.at_least(1) & woods.at_least(1),
        ]
    }
}

fn resource_value(area: &Field, minutes: u64, context: &Context) -> Result<Answer> {
    let mut area = area.clone();
    area.advance(&minute(), minutes, context)?;
    Ok((area.population('|')? * area.population('#')?).into())
}

impl Puzzle for Lumber {
    const NAME: &str = "aoc2018-day18";
    type Input = Field;

    fn parse(text: &str) -> Result<Field> {
        Ok(Field::parse(text, ".|#", Beyond::Dead)?)
    }

    fn part1(area: &Field, context: &Context) -> Result<Answer> {
        resource_value(area, context.steps(10), context)
    }

    fn part2(area: &Field, context: &Context) -> Result<Answer> {
        resource_value(area, 1_000_000_000, context)
    }

    fn film(area: &Field, context: &Context) -> Result<Film> {
        Ok(Film::of_field(area, minute(), 500, context)?.counting("wooded"))
    }
}
