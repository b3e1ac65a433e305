//! Reaches the Advent of Code site through aoc-cli, which alone holds the session cookie.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use grid_shell::WrongCall;

const INSTALLING: &str = "install aoc-cli with `cargo install aoc-cli`";
const LOGGING_IN: &str = "log in at adventofcode.com, and save the value of the browser's \
    `session` cookie in ~/.adventofcode.session";

/// One day's puzzle on the site.
#[derive(PartialEq, Debug)]
pub struct Day {
    year: u16,
    day: u8,
}

/// What the site makes of an answer.
#[derive(Clone, Copy)]
pub enum Reply {
    Right,
    Wrong,
    TooSoon,
    /// The part is already solved, or not yet open.
    WrongLevel,
    Unknown,
}

impl Day {
    /// The day of a puzzle named like `aoc2023-day01`. More words may follow.
    pub fn of(puzzle: &str) -> Result<Self> {
        let mut words = puzzle.split(['-', '_']);
        let mut parse = || {
            let year = words.next()?.strip_prefix("aoc")?.parse().ok()?;
            let day = words.next()?.strip_prefix("day")?.parse().ok()?;
            (year >= 2015 && (1..=25).contains(&day)).then_some(Self { year, day })
        };
        let fault = format!("{puzzle:?} names no day of Advent of Code, as aoc2023-day01 does");
        parse().ok_or_else(|| WrongCall(fault).into())
    }

    pub fn download(&self, path: &Path) -> Result<()> {
        output(self.command("download").args(["--input-only", "--input-file"]).arg(path)).map(drop)
    }

    /// Sends an answer, and returns the site's reply with its text.
    pub fn submit(&self, part: u8, answer: &str) -> Result<(Reply, String)> {
        let end_of_options = answer.starts_with('-').then_some("--");
        let mut command = self.command("submit");
        let text = output(command.arg(part.to_string()).args(end_of_options).arg(answer))?;
        // aoc-cli succeeds whatever the reply, and may wrap its text anywhere.
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        let replies = [
            ("That's the right answer", Reply::Right),
            ("That's not the right answer", Reply::Wrong),
            ("You gave an answer too recently", Reply::TooSoon),
            ("You don't seem to be solving the right level", Reply::WrongLevel),
        ];
        let found = replies.iter().find(|(words, _)| unspaced(&text).contains(&unspaced(words)));
        Ok((found.map_or(Reply::Unknown, |&(_, reply)| reply), text.trim().into()))
    }

    fn command(&self, verb: &str) -> Command {
        let mut command = Command::new("aoc");
        command.args([verb, "--year", &self.year.to_string(), "--day", &self.day.to_string()]);
        command
    }
}

fn output(command: &mut Command) -> Result<String> {
    let output = match command.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("there is no `aoc` program on the PATH; {INSTALLING}, {LOGGING_IN}")
        }
        result => result.context("cannot start `aoc`")?,
    };
    let log = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false if log.to_lowercase().contains("session cookie") => {
            bail!("aoc-cli failed. If it lacks a valid cookie, {LOGGING_IN}\n{}", log.trim_end())
        }
        false => bail!("aoc-cli failed ({})\n{}", output.status, log.trim_end()),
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
        for name in ["lc289-life", "aoc23-day01", "aoc2023-day26", "aoc2023-day00", "aoc2023"] {
            assert!(Day::of(name).is_err(), "{name}");
        }
    }
}
