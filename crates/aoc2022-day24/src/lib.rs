//! Advent of Code 2022, day 24: an expedition crosses a valley of blizzards.

use grid_core::prelude::*;

puzzle!(parse, prepare, part1, part2, film);

const ELVES: char = 'E';
/// Marks the corner by which the elves come in.
const DOOR: char = 'D';

stencil! {
    /// The elves are wherever they could be. More of them can always come in by the door.
    fn minute([elves, up, down, left, right, door, _walls]) {
        let [up, down, left, right] = [up.south(), down.north(), left.east(), right.west()];
        let reached = elves.here | elves.north() | elves.south() | elves.west() | elves.east();
        [(reached | door.here) & !(up | down | left | right), up, down, left, right]
    }
}

/// The valley inside its walls. Blizzards come back in on the other side, and elves do not.
fn parse(text: &str) -> Result<Field> {
    let map = Field::parse(text, ".E^v<>D#", Beyond::Dead)?;
    let inside = map.area().with_margin(-1);
    ensure!(is_walled(&map, inside)?, "expected walls, with doors top left and bottom right");
    Ok(map.cropped(inside, Beyond::Torus)?.with_edges(ELVES, Beyond::Dead)?)
}

/// Both parts begin with the way across.
fn prepare(valley: &Field, context: &Context) -> Result<Option<Field>> {
    cross(valley.clone(), valley.area().min, context)
}

fn part1(crossed: &Option<Field>) -> Answer {
    crossed.as_ref().map_or("never".into(), |valley| valley.steps().into())
}

/// The elves go back for the snacks, and then across again.
fn part2(crossed: &Option<Field>, context: &Context) -> Result<Answer> {
    let Some(valley) = crossed.clone() else { return Ok("never".into()) };
    let Bounds { min: start, max: goal } = valley.area();
    let Some(valley) = cross(valley, goal, context)? else { return Ok("never".into()) };
    Ok(part1(&cross(valley, start, context)?))
}

fn film(valley: &Field, context: &Context) -> Result<Film> {
    let mut valley = valley.clone();
    valley.set(DOOR, Point::ORIGIN, true)?;
    Ok(Film::of_field(&valley, minute(), 250, context)?.counting("places reached"))
}

/// The valley when elves from the corner `from` first step out past the opposite one, if ever.
fn cross(mut valley: Field, from: Point, context: &Context) -> Result<Option<Field>> {
    let to = valley.area().max - from;
    valley.clear(ELVES)?;
    valley.clear(DOOR)?;
    valley.set(DOOR, from, true)?;
    let arrival = valley.advance_until(&minute(), context, |now| now.get(ELVES, to))?;
    valley.step(&minute())?;
    Ok(arrival.map(|_| valley))
}

/// Whether the walls are the whole ring around `inside`, but for the two doors.
fn is_walled(map: &Field, inside: Bounds) -> Result<bool> {
    let doors = [inside.min + Point::UP, inside.max + Point::DOWN];
    let is_wall = |at| !inside.contains(at) && !doors.contains(&at);
    let length = 2 * (inside.max.x + inside.max.y + 1);
    Ok(inside.max.y > 0 && map.cells('#')?.all(is_wall) && map.population('#')? == length as u64)
}
