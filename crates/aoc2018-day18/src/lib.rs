//! Advent of Code 2018, day 18: open ground turns to trees, trees to lumberyards, and back.

use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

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

fn parse(text: &str) -> Result<Field> {
    Ok(Field::parse(text, ".|#", Beyond::Dead)?)
}

fn part1(area: &Field, context: &Context) -> Result<u64> {
    resource_value(area.clone(), context.steps(10), context)
}

fn part2(area: &Field, context: &Context) -> Result<u64> {
    resource_value(area.clone(), 1_000_000_000, context)
}

fn film(area: &Field, context: &Context) -> Result<Film> {
    Ok(Film::of_field(area, minute(), 500, context)?.counting("wooded"))
}

fn resource_value(mut area: Field, minutes: u64, context: &Context) -> Result<u64> {
    area.advance(&minute(), minutes, context)?;
    Ok(area.population('|')? * area.population('#')?)
}
