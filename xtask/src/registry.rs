//! The list of puzzles.

use grid_core::Entry;

/// The puzzles that are built in. `cargo xtask new` adds a line, in order. The commands also read
/// this text, to learn the names of the puzzles that were left out.
#[rustfmt::skip]
pub static PUZZLES: &[&Entry] = &[
    #[cfg(feature = "aoc2015-day18")] &aoc2015_day18::PUZZLE,
    #[cfg(feature = "aoc2016-day13")] &aoc2016_day13::PUZZLE,
    #[cfg(feature = "aoc2017-day22")] &aoc2017_day22::PUZZLE,
    #[cfg(feature = "aoc2018-day12")] &aoc2018_day12::PUZZLE,
    #[cfg(feature = "aoc2018-day18")] &aoc2018_day18::PUZZLE,
    #[cfg(feature = "aoc2019-day18")] &aoc2019_day18::PUZZLE,
    #[cfg(feature = "aoc2019-day24")] &aoc2019_day24::PUZZLE,
    #[cfg(feature = "aoc2020-day11")] &aoc2020_day11::PUZZLE,
    #[cfg(feature = "aoc2020-day17")] &aoc2020_day17::PUZZLE,
    #[cfg(feature = "aoc2020-day24")] &aoc2020_day24::PUZZLE,
    #[cfg(feature = "aoc2021-day05")] &aoc2021_day05::PUZZLE,
    #[cfg(feature = "aoc2021-day11")] &aoc2021_day11::PUZZLE,
    #[cfg(feature = "aoc2021-day13")] &aoc2021_day13::PUZZLE,
    #[cfg(feature = "aoc2021-day15")] &aoc2021_day15::PUZZLE,
    #[cfg(feature = "aoc2021-day20")] &aoc2021_day20::PUZZLE,
    #[cfg(feature = "aoc2021-day25")] &aoc2021_day25::PUZZLE,
    #[cfg(feature = "aoc2022-day23")] &aoc2022_day23::PUZZLE,
    #[cfg(feature = "aoc2022-day24")] &aoc2022_day24::PUZZLE,
    #[cfg(feature = "aoc2023-day14")] &aoc2023_day14::PUZZLE,
    #[cfg(feature = "aoc2023-day16")] &aoc2023_day16::PUZZLE,
    #[cfg(feature = "aoc2023-day17")] &aoc2023_day17::PUZZLE,
    #[cfg(feature = "aoc2024-day06")] &aoc2024_day06::PUZZLE,
    #[cfg(feature = "aoc2024-day10")] &aoc2024_day10::PUZZLE,
    #[cfg(feature = "aoc2024-day12")] &aoc2024_day12::PUZZLE,
    #[cfg(feature = "aoc2024-day16")] &aoc2024_day16::PUZZLE,
    #[cfg(feature = "aoc2024-day18")] &aoc2024_day18::PUZZLE,
    #[cfg(feature = "lc289-life")] &lc289_life::PUZZLE,
];
