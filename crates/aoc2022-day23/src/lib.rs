//! Advent of Code 2022, day 23: elves spread out until none has a neighbour.

use grid_core::prelude::*;

puzzle!(parse, part1, part2, film);

stencil! {
    /// Gives the elves that stay, and those that would go north, south, west and east.
    fn propose([elves], first % 4) {
        let [nw, n, ne, w, _, e, sw, s, se] = elves.square();
        let taken = [nw | n | ne, sw | s | se, nw | w | sw, ne | e | se];
        let crowded = taken[0] | taken[1] | w | e;
        let (mut undecided, mut going) = (elves.here & crowded, taken);
        for way in [first, (first + 1) % 4, (first + 2) % 4, (first + 3) % 4] {
            going[way] = undecided & !taken[way];
            undecided &= taken[way];
        }
        let [north, south, west, east] = going;
        [elves.here & !crowded | undecided, north, south, west, east]
    }

    /// Only elves that face each other can want the same tile. Both then stay.
    fn walk([staying, north, south, west, east]) {
        let arriving = (north.south() ^ south.north()) | (west.east() ^ east.west());
        let clashing = north.here & south.at(0, -2) | south.here & north.at(0, 2)
            | west.here & east.at(-2, 0) | east.here & west.at(2, 0);
        [staying.here | arriving | clashing]
    }
}

fn round() -> Stencil {
    propose().then(walk())
}

fn parse(text: &str) -> Result<Field> {
    Ok(Field::parse(text, ".#", Beyond::Endless)?)
}

fn part1(grove: &Field, context: &Context) -> Result<u64> {
    let mut grove = grove.clone();
    grove.advance(&round(), context.steps(10), context)?;
    let tiles = grove.bounds('#').map_or(0, |bounds| bounds.width() * bounds.height());
    Ok(tiles - grove.population('#')?)
}

fn part2(grove: &Field, context: &Context) -> Result<Answer> {
    Ok(grove.clone().settle(&round(), context)?.map_or("never".into(), Answer::from))
}

fn film(grove: &Field, context: &Context) -> Result<Film> {
    Ok(Film::of_settling(grove, round(), context)?.counting("elves"))
}
