//! Advent of Code 2024, day 16: a reindeer runs a maze in which a turn costs a thousand steps.

use grid_core::prelude::*;
use grid_core::{BestPaths, States};

puzzle!(parse, prepare, part1, part2, film);

struct Race {
    maze: Grid<u8>,
    start: Point,
    end: Point,
}

/// A move is a step, perhaps after a quarter turn. Turning round can pay only at the start.
fn runs(&Race { ref maze, start, .. }: &Race) -> States<'_, Heading> {
    maze.states(move |at, heading: Heading, moves| {
        for (way, cost) in [(heading, 1), (heading.turn_left(), 1001), (heading.turn_right(), 1001)]
        {
            if maze.get(at + way) != Some(&b'#') {
                moves.to(at + way, way, cost);
            }
        }
        if at == start {
            moves.to(at, heading.turn_back(), 2000);
        }
    })
}

fn parse(text: &str) -> Result<Race> {
    let maze = text::tiles(text, "#.SE")?;
    Ok(Race { start: maze.find_one(b'S')?, end: maze.find_one(b'E')?, maze })
}

fn prepare(race: &Race, context: &Context) -> Result<Option<BestPaths<Heading>>> {
    Ok(runs(race).from(race.start, Heading::East).to(race.end).best_paths(context)?)
}

fn part1(best: &Option<BestPaths<Heading>>) -> Answer {
    best.as_ref().map_or("blocked".into(), |best| best.cost().into())
}

fn part2(best: &Option<BestPaths<Heading>>) -> usize {
    best.as_ref().map_or(0, |best| best.cells().count())
}

fn film(race: &Race, context: &Context) -> Result<Film> {
    let search = runs(race).from(race.start, Heading::East).to(race.end);
    Ok(Film::of_search(&search, |at| race.maze[at] == b'#', context)?)
}
