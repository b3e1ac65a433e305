//! Advent of Code 2021, day 20: an endless image is enhanced by a table of 512 pixels.

use anyhow::Result;
use grid_core::text::{self, ParseError};
use grid_core::{Answer, Beyond, Context, Entry, Field, Film, Puzzle, Stencil, Table, stencil};

pub static PUZZLE: Entry = Entry::of::<Trench>();

struct Trench {
    image: Field,
    rule: Stencil,
}

stencil! {
    fn enhance([lit], table: &Table<9>) {
        [table.look_up(lit.square())]
    }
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

impl Puzzle for Trench {
    const NAME: &str = "aoc2021-day20";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        let [table, image] = text::split_sections(text)?;
        let rule = enhance(&table.read(read_table)?);
        Ok(Self { image: image.read(|rows| Field::parse(rows, ".#", Beyond::Endless))?, rule })
    }

    fn part1(trench: &Self, context: &Context) -> Result<Answer> {
        lit_pixels(trench, context.steps(2), context)
    }

    fn part2(trench: &Self, context: &Context) -> Result<Answer> {
        lit_pixels(trench, 50, context)
    }

    fn film(trench: &Self, context: &Context) -> Result<Film> {
        Ok(Film::of_field(&trench.image, trench.rule.clone(), 50, context)?.counting("lit in view"))
    }
}
