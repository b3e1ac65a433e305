//! Advent of Code 2020, day 11: people take and leave the seats of a waiting room.

use grid_core::prelude::*;
use grid_core::{Count, Paint};

puzzle!(parse, part1, part2, film);

const PALETTE: [Paint; 3] = [('L', 0x4B4470), ('#', 0xF9A857), ('.', 0x191522)];

// An empty seat that sees nobody fills, and a taken seat that sees a crowd empties.
stencil! {
    fn by_neighbours([taken, floor]) {
        let seen = taken.neighbours();
        [seen.exactly(0) & !floor.here | seen.at_most(3) & taken.here]
    }

    fn by_sight([taken, floor, nw, n, ne, w, e, sw, s, se]) {
        let seen = Count::of([nw.here, n.here, ne.here, w.here, e.here, sw.here, s.here, se.here]);
        [seen.exactly(0) & !floor.here | seen.at_most(4) & taken.here]
    }
}

fn parse(text: &str) -> Result<Field> {
    Ok(Field::parse(text, "L#.", Beyond::Dead)?)
}

fn part1(room: &Field, context: &Context) -> Result<Answer> {
    seats_taken(room.clone(), &by_neighbours(), context)
}

fn part2(room: &Field, context: &Context) -> Result<Answer> {
    seats_taken(room.clone(), &Stencil::sight().then(by_sight()), context)
}

fn film(room: &Field, context: &Context) -> Result<Film> {
    let film = Film::of_settling(room, by_neighbours(), context)?;
    Ok(film.with_palette(&PALETTE).counting("seats taken"))
}

fn seats_taken(mut room: Field, round: &Stencil, context: &Context) -> Result<Answer> {
    Ok(match room.settle(round, context)? {
        Some(_) => room.population('#')?.into(),
        None => "never".into(),
    })
}
