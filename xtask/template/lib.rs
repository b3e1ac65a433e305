//! Solves `puzzle-name`.

use anyhow::Result;
use grid_core::{Answer, Context, Entry, Puzzle, text};

pub static PUZZLE: Entry = Entry::of::<Solution>();

struct Solution;

impl Puzzle for Solution {
    const NAME: &str = "puzzle-name";
    type Input = Vec<String>;

    // `text::lines` gives errors their line. For grids there are `text::{chars, digits, grid}`,
    // and for automata `Field::parse`.
    fn parse(text: &str) -> Result<Self::Input> {
        Ok(text::lines(text, str::parse)?)
    }

    // Any number or text is an answer: `Ok(total.into())`.
    // Where the example has other sizes, ask for them: `context.setting("size", 71)?`.
    fn part1(_input: &Self::Input, _context: &Context) -> Result<Answer> {
        Ok(Answer::UNSOLVED)
    }

    fn part2(_input: &Self::Input, _context: &Context) -> Result<Answer> {
        Ok(Answer::UNSOLVED)
    }
}

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}
