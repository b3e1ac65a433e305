//! Advent of Code 2021, day 11: a grid of octopuses that charge up and flash.
//!
//! The energy levels are counters, so each line of the rule acts on every octopus at once.

mod film;

use grid_core::cycle::{Cycle, Search};
use grid_core::prelude::*;
use grid_core::{CounterGrid, CounterRun, counter_rule};

use film::film;

puzzle!(parse, part1, part2, film);

const STEPS: u64 = 100;
const FLASH_ENERGY: u8 = 10;

struct Octopuses;

/// The energy levels from the first step on. Both parts ask about the same run.
type Cavern = CounterRun<Octopuses>;

// One step, which counts its flashes.
counter_rule!(Octopuses, |energy| {
    energy.add(1);
    let flashed = energy.chain_reaction(FLASH_ENERGY);
    energy.add_neighbours(&flashed);
    energy.set(&flashed, 0);
    flashed.population()
});

fn parse(text: &str) -> Result<Cavern> {
    Ok(Cavern::new(CounterGrid::new(&text::digits(text)?)))
}

/// The flashes in all the steps.
fn part1(cavern: &Cavern, context: &Context) -> Result<u128> {
    Ok(cavern.total(context.steps(STEPS), context)?)
}

/// The first step in which every octopus flashes.
fn part2(cavern: &Cavern, context: &Context) -> Result<String> {
    Ok(match all_flash(cavern, context)? {
        Search::Found(step) => step.to_string(),
        Search::Never(Cycle { start, length }) => {
            format!("never (cycle of {length} steps from step {start})")
        }
    })
}

fn all_flash(cavern: &Cavern, context: &Context) -> Result<Search> {
    let everyone = (cavern.start().width() * cavern.start().height()) as u64;
    Ok(cavern.search(|flashes| flashes == everyone, context)?)
}
