//! Advent of Code 2021, day 25: two herds of sea cucumbers take turns to move, on a torus.

use grid_core::prelude::*;

puzzle!(parse, part1, film);

// A cucumber stays if the place ahead is taken, and a free place gets the one behind it.
stencil! {
    fn move_east([east, south]) {
        let blocked = east.east() | south.east();
        [east.here.choose(blocked, east.west() & !south.here), south.here]
    }

    fn move_south([east, south]) {
        let blocked = east.south() | south.south();
        [east.here, south.here.choose(blocked, south.north() & !east.here)]
    }
}

fn step() -> Stencil {
    move_east().then(move_south())
}

fn parse(text: &str) -> Result<Field> {
    Ok(Field::parse(text, ".>v", Beyond::Torus)?)
}

fn part1(floor: &Field, context: &Context) -> Result<Answer> {
    Ok(floor.clone().settle(&step(), context)?.map_or("never".into(), Answer::from))
}

fn film(floor: &Field, context: &Context) -> Result<Film> {
    Ok(Film::of_settling(floor, step(), context)?.counting("facing east"))
}
