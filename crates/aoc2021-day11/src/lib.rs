//! Advent of Code 2021, day 11: a grid of octopuses that charge up and flash.
//!
//! The energy levels are bit planes, so each line of the rule acts on every octopus at once.

mod film;

use anyhow::Result;
use grid_core::cycle::{Cycle, Search};
use grid_core::{Answer, Context, CounterGrid, Entry, Film, Puzzle, counter_rule, text};

pub static PUZZLE: Entry = Entry::of::<Octopuses>();

const STEPS: u64 = 100;
const FLASH_ENERGY: u8 = 10;

struct Octopuses;

// One step, which counts its flashes.
counter_rule!(Octopuses, |energy| {
    energy.add(1);
    let flashed = energy.chain_reaction(FLASH_ENERGY);
    energy.add_neighbours(&flashed);
    energy.set(&flashed, 0);
    flashed.population()
});

impl Puzzle for Octopuses {
    const NAME: &str = "aoc2021-day11";
    type Input = CounterGrid;

    fn parse(text: &str) -> Result<CounterGrid> {
        Ok(CounterGrid::new(&text::digits(text)?))
    }

    /// The flashes in all the steps.
    fn part1(energy: &CounterGrid, context: &Context) -> Result<Answer> {
        Ok(energy.total::<Self>(context.steps(STEPS), context)?.into())
    }

    /// The first step in which every octopus flashes.
    fn part2(energy: &CounterGrid, context: &Context) -> Result<Answer> {
        Ok(match all_flash(energy, context)? {
            Search::Found(step) => step.into(),
            Search::Never(Cycle { start, length }) => {
                format!("never (cycle of {length} steps from step {start})").into()
            }
        })
    }

    fn film(energy: &CounterGrid, context: &Context) -> Result<Film> {
        film::new(energy, context)
    }
}

fn all_flash(energy: &CounterGrid, context: &Context) -> Result<Search> {
    let everyone = (energy.width() * energy.height()) as u64;
    Ok(energy.search::<Octopuses>(|flashes| flashes == everyone, context)?)
}

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}
