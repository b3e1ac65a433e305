//! Advent of Code 2020, day 24: a floor of hex tiles that flip.
//!
//! A path's end is the sum of its steps, so the steps are counted and not walked. The floor is
//! then a two-state automaton on the unbounded plane.

use grid_core::prelude::*;
use grid_core::{Cells, Hex, Rule, Universe, rule};

puzzle!(parse, part1, part2, film);

const DAYS: u64 = 100;
const DAILY_FLIP: Rule = rule!(Hex, born: [2], survive: [1, 2]);

struct Directions;

impl text::Lexicon for Directions {
    type Value = Hex;
    const WORDS: &[(&str, Hex)] = &[
        ("e", Hex::EAST),
        ("se", Hex::SOUTH_EAST),
        ("sw", Hex::SOUTH_WEST),
        ("w", Hex::WEST),
        ("nw", Hex::NORTH_WEST),
        ("ne", Hex::NORTH_EAST),
    ];
}

/// The black tiles.
fn parse(text: &str) -> Result<Cells> {
    let mut black = Cells::new();
    for end in text::line_sums::<Directions>(text)? {
        black.toggle(end.into());
    }
    Ok(black)
}

/// The black tiles after the flips.
fn part1(black: &Cells) -> u64 {
    black.population()
}

/// The black tiles after the days.
fn part2(black: &Cells, context: &Context) -> Result<u128> {
    let mut floor = Universe::plane(black.clone(), DAILY_FLIP)?;
    floor.advance(context.steps(DAYS), context)?;
    Ok(floor.population())
}

fn film(black: &Cells, context: &Context) -> Result<Film> {
    let floor = Universe::plane(black.clone(), DAILY_FLIP)?;
    let film = Film::of_universe(floor, context.steps(DAYS));
    Ok(film.with_palette(&[('.', 0xF3E9D6), ('#', 0x1F2A44)]).counting("black tiles"))
}
