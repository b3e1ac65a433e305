//! Advent of Code 2024, day 16: a reindeer runs a maze in which a turn costs a thousand steps.

use anyhow::Result;
use grid_core::{Answer, BestPaths, Context, Entry, Film, Grid, Heading, Point, Puzzle};
use grid_core::{Shared, States, text};

pub static PUZZLE: Entry = Entry::of::<Race>();

struct Race {
    maze: Grid<u8>,
    start: Point,
    end: Point,
    best: Shared<Option<BestPaths<Heading>>>,
}

impl Puzzle for Race {
    const NAME: &str = "aoc2024-day16";
    type Input = Self;

    fn parse(text: &str) -> Result<Self> {
        let maze = text::tiles(text, "#.SE")?;
        let (start, end) = (maze.find_one(b'S')?, maze.find_one(b'E')?);
        Ok(Self { maze, start, end, best: Shared::new() })
    }

    fn part1(race: &Self, context: &Context) -> Result<Answer> {
        Ok(best(race, context)?.map_or("blocked".into(), |best| best.cost().into()))
    }

    fn part2(race: &Self, context: &Context) -> Result<Answer> {
        Ok(best(race, context)?.map_or(0, |best| best.cells().count()).into())
    }

    fn film(race: &Self, context: &Context) -> Result<Film> {
        let runs = runs(race);
        let search = runs.from(race.start, Heading::East).to(race.end);
        Ok(Film::of_search(&search, |at| race.maze[at] == b'#', context)?)
    }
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

fn best<'a>(race: &'a Race, context: &Context) -> Result<Option<&'a BestPaths<Heading>>> {
    let search = || runs(race).from(race.start, Heading::East).to(race.end).best_paths(context);
    Ok(race.best.get(search)?.as_ref())
}
