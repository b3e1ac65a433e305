//! Advent of Code 2023, day 17: a crucible crosses a city in legs of limited length.

use grid_core::States;
use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

const STARTS: [(Point, bool); 2] = [(Point::ORIGIN, false), (Point::ORIGIN, true)];

/// A move is a whole leg. The state says whether the next one runs sideways.
fn legs<const SHORTEST: usize, const LONGEST: usize>(city: &Grid<u8>) -> States<'_, bool> {
    city.states(|at, sideways: bool, moves| {
        let ahead = if sideways { Point::RIGHT } else { Point::DOWN };
        for way in [ahead, -ahead] {
            let mut loss = 0;
            for (passed, (to, &block)) in city.ray(at, way).take(LONGEST).enumerate() {
                loss += u32::from(block);
                if passed + 1 >= SHORTEST {
                    moves.to(to, !sideways, loss);
                }
            }
        }
    })
}

fn parse(text: &str) -> Result<Grid<u8>> {
    Ok(text::digits(text)?)
}

fn part1(city: &Grid<u8>, context: &Context) -> Result<Answer> {
    heat_loss(legs::<1, 3>(city), city, context)
}

fn part2(city: &Grid<u8>, context: &Context) -> Result<Answer> {
    heat_loss(legs::<4, 10>(city), city, context)
}

fn film(city: &Grid<u8>, context: &Context) -> Result<Film> {
    let search = legs::<1, 3>(city).from_each(STARTS).to(city.bottom_right());
    Ok(Film::of_search(&search, |_| false, context)?)
}

fn heat_loss(legs: States<bool>, city: &Grid<u8>, context: &Context) -> Result<Answer> {
    let loss = legs.from_each(STARTS).to(city.bottom_right()).cost(context)?;
    Ok(loss.map_or("blocked".into(), Answer::from))
}
