//! The list of puzzles.

use grid_core::Entry;

/// Every puzzle, a line each and sorted. `cargo xtask new` adds to it.
#[rustfmt::skip]
pub static PUZZLES: &[&Entry] = &[
    &aoc2020_day11::PUZZLE,
    &aoc2020_day17::PUZZLE,
    &aoc2020_day24::PUZZLE,
    &aoc2021_day11::PUZZLE,
    &lc289_life::PUZZLE,
];
