//! Solves `puzzle-name`.

use anyhow::Result;
use grid_core::{Answer, Context, Entry, Puzzle, text};

pub static PUZZLE: Entry = Entry::of::<Solution>();

struct Solution;

impl Puzzle for Solution {
    const NAME: &str = "puzzle-name";
    type Input = Vec<String>;

    // `text::lines` gives errors their line. For grids there are `text::{grid, digits, picture}`.
    fn parse(text: &str) -> Result<Self::Input> {
        Ok(text::lines(text, str::parse)?)
    }

    // Any number or text is an answer: `Ok(total.into())`.
    fn part1(_input: &Self::Input, _context: &Context) -> Result<Answer> {
        Ok(Answer::UNSOLVED)
    }

    fn part2(_input: &Self::Input, _context: &Context) -> Result<Answer> {
        Ok(Answer::UNSOLVED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Answers need no test here: `cargo test --workspace` checks every case in `inputs/`.
    #[test]
    fn the_example_parses() -> Result<()> {
        let example = include_bytes!("example.txt");
        Solution::parse(&encoding_rs::UTF_8.decode(example).0)?;
        Ok(())
    }
}
