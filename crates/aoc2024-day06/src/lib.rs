//! Advent of Code 2024, day 6: a guard patrols a lab, and turns right at every obstacle.

use grid_core::prelude::*;
use grid_core::{Ending, Stride};

puzzle!(parse, part1, part2, film);

fn guard(ahead: u8, heading: Heading) -> Stride {
    if ahead == b'#' { Stride::Turn(heading.turn_right()) } else { Stride::Enter(heading) }
}

fn parse(text: &str) -> Result<(Grid<u8>, Point)> {
    let lab = text::tiles(text, ".#^")?;
    let start = lab.find_one(b'^').context("the guard")?;
    Ok((lab, start))
}

fn part1((lab, start): &(Grid<u8>, Point)) -> Result<Answer> {
    let patrol = lab.walk(*start, Heading::North, guard)?;
    Ok(match patrol.ending() {
        Ending::Loops => "never".into(),
        _ => patrol.cells().count().into(),
    })
}

fn part2((lab, start): &(Grid<u8>, Point)) -> Result<Answer> {
    let patrol = lab.walk(*start, Heading::North, guard)?;
    let traps = |&at: &Point| at != *start && patrol.ending_with(at, b'#') == Ending::Loops;
    Ok(match patrol.ending() {
        Ending::Loops => "never".into(),
        _ => patrol.cells().filter(traps).count().into(),
    })
}

fn film((lab, start): &(Grid<u8>, Point), context: &Context) -> Result<Film> {
    let path = lab.walk(*start, Heading::North, guard)?.cells().collect();
    let palette = [('.', 0x141B2B), ('#', 0x64748B)];
    Ok(Film::of_path(&lab.map(|&tile| tile == b'#'), &palette, Some(path), context)?)
}
