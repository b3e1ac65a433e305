//! Advent of Code 2022, day 24: an expedition crosses a valley of blizzards.

use anyhow::{Result, ensure};
use grid_core::{Answer, Beyond, Bounds, Context, Entry, Field, Film, Point, Puzzle, Shared};

pub static PUZZLE: Entry = Entry::of::<Basin>();

/// The valley at the start, and after the first trip.
struct Basin(Field, Shared<Option<Field>>);

grid_core::stencil! {
    /// The elves are wherever they could be. More of them can always come in by the open door.
    fn minute([elves, up, down, left, right, door, _walls]) {
        let [up, down, left, right] = [up.south(), down.north(), left.east(), right.west()];
        let reached = elves.here | elves.north() | elves.south() | elves.west() | elves.east();
        [(reached | door.here) & !(up | down | left | right), up, down, left, right]
    }
}

/// The valley when the elves first step out past the corner `to`, if they ever do.
fn cross(valley: Option<&Field>, to: Point, context: &Context) -> Result<Option<Field>> {
    let Some(mut valley) = valley.cloned() else { return Ok(None) };
    valley.clear('E')?;
    valley.clear('D')?;
    valley.set('D', valley.area().max - to, true)?;
    let arrival = valley.advance_until(&minute(), context, |now| now.get('E', to))?;
    valley.step(&minute())?;
    Ok(arrival.map(|_| valley))
}

fn minutes(Basin(start, crossed): &Basin, trips: usize, context: &Context) -> Result<Answer> {
    let ends = [start.area().min, start.area().max];
    let mut valley = crossed.get(|| cross(Some(start), ends[1], context))?.clone();
    for trip in 2..=trips {
        valley = cross(valley.as_ref(), ends[trip % 2], context)?;
    }
    Ok(valley.map_or("never".into(), |valley| valley.steps().into()))
}

impl Puzzle for Basin {
    const NAME: &str = "aoc2022-day24";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        let map = Field::parse(text, ".E^v<>D#", Beyond::Dead)?;
        let inside = Bounds { min: Point::DOWN_RIGHT, max: map.area().max + Point::UP_LEFT };
        let doors = [inside.min + Point::UP, inside.max + Point::DOWN];
        let is_wall = |at| !inside.encloses(Bounds { min: at, max: at }) && !doors.contains(&at);
        let length = 2 * (inside.max.x + inside.max.y + 1);
        let walled = map.cells('#')?.all(is_wall) && map.population('#')? == length as u64;
        ensure!(walled && inside.max.y > 0, "expected walls, with doors top left and bottom right");
        let valley = map.cropped(inside, Beyond::Torus)?.with_edges('E', Beyond::Dead)?;
        Ok(Self(valley, Shared::new()))
    }

    fn part1(basin: &Self, context: &Context) -> Result<Answer> {
        minutes(basin, 1, context)
    }

    fn part2(basin: &Self, context: &Context) -> Result<Answer> {
        minutes(basin, 3, context)
    }

    fn film(basin: &Self, context: &Context) -> Result<Film> {
        let mut valley = basin.0.clone();
        valley.set('D', Point::ORIGIN, true)?;
        Ok(Film::of_field(&valley, minute(), 250, context)?.counting("places reached"))
    }
}
