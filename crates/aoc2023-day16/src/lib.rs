//! Advent of Code 2023, day 16: beams of light among mirrors and splitters.

use grid_core::States;
use grid_core::prelude::*;

puzzle!(parse, prepare, part1, part2, film);

const FIRST_BEAM: (Point, Heading) = (Point::ORIGIN, Heading::East);

/// A state is a tile, and the heading with which a beam enters it.
fn beams(cave: &Grid<u8>) -> States<'_, Heading> {
    cave.states(|at, heading: Heading, moves| {
        let mut shine = |way: Heading| moves.to(at + way, way, 1);
        if cave[at] == if heading.is_horizontal() { b'|' } else { b'-' } {
            shine(heading.turn_left());
            shine(heading.turn_right());
        } else {
            shine(heading.reflect(cave[at]));
        }
    })
}

fn parse(text: &str) -> Result<Grid<u8>> {
    Ok(text::tiles(text, r"./\|-")?)
}

/// How many tiles the first beam lights, and then each beam that can enter the cave.
fn prepare(cave: &Grid<u8>, context: &Context) -> Result<Vec<usize>> {
    let starts = [FIRST_BEAM].into_iter().chain(cave.entrances());
    Ok(beams(cave).from_each(starts).reach(context)?.cells_per_start(|_| true, context)?)
}

fn part1(lit: &[usize]) -> usize {
    lit[0]
}

fn part2(lit: &[usize]) -> Option<&usize> {
    lit.iter().max()
}

fn film(cave: &Grid<u8>, context: &Context) -> Result<Film> {
    Ok(Film::of_search(&beams(cave).from_each([FIRST_BEAM]), |at| cave[at] != b'.', context)?)
}
