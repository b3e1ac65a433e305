//! Advent of Code 2021, day 20: an endless image is enhanced by a table of 512 pixels.

use grid_core::Table;
use grid_core::prelude::*;
use text::ParseError;

puzzle!(parse, part1, part2, film);

struct Trench {
    image: Field,
    rule: Stencil,
}

stencil! {
    fn enhance([lit], table: &Table<9>) {
        [table.look_up(lit.square())]
    }
}

fn parse(text: &str) -> Result<Trench> {
    let [table, image] = text::split_sections(text)?;
    let rule = enhance(&table.read(read_table)?);
    Ok(Trench { image: image.read(|rows| Field::parse(rows, ".#", Beyond::Endless))?, rule })
}

fn part1(trench: &Trench, context: &Context) -> Result<Answer> {
    lit_pixels(trench, context.steps(2), context)
}

fn part2(trench: &Trench, context: &Context) -> Result<Answer> {
    lit_pixels(trench, 50, context)
}

fn film(trench: &Trench, context: &Context) -> Result<Film> {
    Ok(Film::of_field(&trench.image, trench.rule.clone(), 50, context)?.counting("lit in view"))
}

fn lit_pixels(trench: &Trench, times: u64, context: &Context) -> Result<Answer> {
    let mut image = trench.image.clone();
    image.advance(&trench.rule, times, context)?;
    Ok(if image.background('#') { "infinite".into() } else { image.population('#')?.into() })
}

/// The table may be wrapped over several lines.
fn read_table(text: &str) -> Result<Table<9>, ParseError> {
    let lines = text::lines(text, text::picture)?;
    let length: usize = lines.iter().map(|line| line.width()).sum();
    if length != 512 {
        return Err(ParseError::at(text, text, format!("expected 512 pixels, found {length}")));
    }
    let pixels: Vec<_> = text.bytes().filter(|byte| b".#".contains(byte)).collect();
    Ok(Table::from_fn(|index| pixels[index] == b'#'))
}
