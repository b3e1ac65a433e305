//! The days of Advent of Code, and their names.

use anyhow::{Result, ensure};
use grid_shell::WrongCall;

const FIRST_YEAR: u16 = 2015;
/// From this year on, a season has 12 days instead of 25.
const FIRST_SHORT_YEAR: u16 = 2025;

/// A year and a day, which the site may or may not have.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Day {
    pub year: u16,
    pub day: u8,
}

impl Day {
    /// The day on the site that `puzzle` is named after.
    pub fn of(puzzle: &str) -> Result<Self> {
        let fault = format!("{puzzle:?} names no day of Advent of Code, as aoc2023-day01 does");
        Self::in_name(puzzle).ok_or(WrongCall(fault))?.existing()
    }

    /// The day in a name like `aoc2023-day01`. More words may follow.
    pub fn in_name(puzzle: &str) -> Option<Self> {
        let mut words = puzzle.split(['-', '_']);
        let year = words.next()?.strip_prefix("aoc")?.parse().ok()?;
        Some(Self { year, day: words.next()?.strip_prefix("day")?.parse().ok()? })
    }

    /// The day that `2024-4`, `24-4` or `2024-04` stands for.
    pub fn of_numbers(typed: &str) -> Option<Self> {
        let (year, day) = typed.split_once('-')?;
        let century = match year.len() {
            2 => 2000,
            4 => 0,
            _ => return None,
        };
        let is_digits = year.bytes().chain(day.bytes()).all(|byte| byte.is_ascii_digit());
        let (year, day) = (year.parse::<u16>().ok()?, day.parse().ok()?);
        is_digits.then_some(Self { year: century + year, day })
    }

    /// The name that `new` gives this day.
    pub fn name(self) -> String {
        format!("aoc{}-day{:02}", self.year, self.day)
    }

    /// Refuses a day that the site does not have.
    pub fn existing(self) -> Result<Self> {
        let Self { year, day } = self;
        let fault = |why: String| WrongCall(format!("there is no day {day} of {year}: {why}"));
        ensure!(year >= FIRST_YEAR, fault(format!("Advent of Code began in {FIRST_YEAR}")));
        let since = match year >= FIRST_SHORT_YEAR {
            true => format!("from {FIRST_SHORT_YEAR} on, "),
            false => String::new(),
        };
        let last = self.last_of_season();
        ensure!((1..=last).contains(&day), fault(format!("{since}a season has {last} days")));
        Ok(self)
    }

    fn last_of_season(self) -> u8 {
        if self.year >= FIRST_SHORT_YEAR { 12 } else { 25 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_day() {
        for name in ["aoc2023-day08", "aoc2023_day8", "aoc2023-day08-again"] {
            assert_eq!(Day::of(name).unwrap(), Day { year: 2023, day: 8 });
        }
        for name in ["aoc2024-day25", "aoc2025-day12"] {
            assert_eq!(Day::of(name).unwrap().name(), name);
        }
    }

    #[test]
    fn a_day_that_does_not_exist_is_refused_with_the_reason() {
        let faults = [
            ("lc289-life", "names no day"),
            ("aoc2023", "names no day"),
            ("aoc2014-day01", "began in 2015"),
            ("aoc2023-day00", "25 days"),
            ("aoc2024-day26", "25 days"),
            ("aoc2025-day13", "from 2025 on, a season has 12 days"),
        ];
        for (name, why) in faults {
            assert!(Day::of(name).unwrap_err().to_string().contains(why), "{name}");
        }
    }

    #[test]
    fn a_year_and_a_day_make_a_name() {
        for typed in ["2024-4", "24-4", "24-04"] {
            assert_eq!(Day::of_numbers(typed).unwrap().name(), "aoc2024-day04");
        }
        for typed in ["024-4", "24-+4", "24-", "24-day4", "24-4-1", "24-400"] {
            assert_eq!(Day::of_numbers(typed), None, "{typed}");
        }
    }
}
