//! Advent of Code 2018, day 12: plants spread along an endless row of pots.

use grid_core::Table;
use grid_core::prelude::*;
use text::{ParseError, Section};

puzzle!(parse, part1, part2, film);

struct Tunnel {
    pots: Field,
    rule: Stencil,
}

stencil! {
    fn generation([pots], notes: &Table<5>) {
        [notes.look_up([pots.at(-2, 0), pots.west(), pots.here, pots.east(), pots.at(2, 0)])]
    }
}

fn parse(text: &str) -> Result<Tunnel> {
    let (first, notes) = text.trim().split_once(['\n', '\r']).unwrap_or((text, ""));
    let row = Section::new(text, first.rsplit(':').next().unwrap_or(first));
    let pots = row.read(|row| Field::parse(row, ".#", Beyond::Endless))?;
    Ok(Tunnel { pots, rule: generation(&Section::new(text, notes.trim()).read(read_notes)?) })
}

fn part1(tunnel: &Tunnel, context: &Context) -> Result<i128> {
    sum_of_plants(tunnel, context.steps(20), context)
}

fn part2(tunnel: &Tunnel, context: &Context) -> Result<i128> {
    sum_of_plants(tunnel, 50_000_000_000, context)
}

fn film(tunnel: &Tunnel, context: &Context) -> Result<Film> {
    Ok(Film::of_field(&tunnel.pots, tunnel.rule.clone(), 120, context)?.counting("plants"))
}

fn sum_of_plants(tunnel: &Tunnel, generations: u64, context: &Context) -> Result<i128> {
    let mut pots = tunnel.pots.clone();
    pots.advance(&tunnel.rule, generations, context)?;
    Ok(pots.cells('#')?.map(|pot| i128::from(pot.x)).sum())
}

fn read_notes(text: &str) -> Result<Table<5>, ParseError> {
    let mut notes = [None; 32];
    text::lines(text, |note| {
        let (pots, rest) = note.split_at_checked(5).unwrap_or_default();
        let result = rest.trim_start().strip_prefix("=>").unwrap_or_default().trim_start();
        let pots = number(pots, 5).zip(number(result, 1));
        let (pots, result) = pots.context("expected a note like `..#.# => #`")?;
        ensure!(*notes[pots].get_or_insert(result) == result, "an earlier note disagrees");
        ensure!((pots, result) != (0, 1), "empty pots would sprout infinitely many plants");
        Ok(())
    })?;
    Ok(Table::from_fn(|pots| notes[pots] == Some(1)))
}

/// Exactly `count` pots, as a binary number.
fn number(pots: &str, count: usize) -> Option<usize> {
    let pots = Some(pots).filter(|pots| pots.len() == count)?;
    pots.bytes()
        .try_fold(0, |all, pot| b".#".contains(&pot).then(|| 2 * all + usize::from(pot == b'#')))
}
