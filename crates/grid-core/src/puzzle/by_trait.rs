//! A puzzle that is written as a trait's methods.

use anyhow::{Result, bail};

use super::answer::Answer;
use super::entry::Entry;
use super::functions::Functions;
use crate::film::Film;
use crate::run::Context;

/// The long form of a puzzle with one or two parts. A new one uses [`puzzle!`](crate::puzzle!).
///
/// ```
/// use anyhow::Result;
/// use grid_core::{Answer, Context, Entry, Puzzle, text};
///
/// pub static PUZZLE: Entry = Entry::of::<Depths>();
///
/// struct Depths;
///
/// impl Puzzle for Depths {
///     const NAME: &str = "depths";
///     type Input = Vec<u32>;
///
///     fn parse(text: &str) -> Result<Self::Input> {
///         Ok(text::lines(text, str::parse)?)
///     }
///
///     fn part1(depths: &Self::Input, _: &Context) -> Result<Answer> {
///         Ok(depths.iter().sum::<u32>().into())
///     }
/// }
///
/// let input = PUZZLE.parse("3\n4\n")?;
/// assert_eq!(input.part1(&Context::new())?.text(), Some("7"));
/// assert_eq!(input.part2(&Context::new())?, Answer::NO_SUCH_PART);
/// # anyhow::Ok(())
/// ```
pub trait Puzzle: 'static {
    /// The name on the command line and of the folder in `inputs/`.
    const NAME: &'static str;

    /// The parsed input.
    type Input;

    /// Reads the input. A [`ParseError`](crate::text::ParseError) carries the line and column.
    fn parse(text: &str) -> Result<Self::Input>;

    /// Solves the first part.
    fn part1(input: &Self::Input, context: &Context) -> Result<Answer>;

    /// Solves the second part. A puzzle with one part, such as a day 25, leaves this out.
    fn part2(_input: &Self::Input, _context: &Context) -> Result<Answer> {
        Ok(Answer::NO_SUCH_PART)
    }

    /// The run as pictures, for `cargo xtask show`. Solving never calls this.
    fn film(_input: &Self::Input, _context: &Context) -> Result<Film> {
        bail!(
            "{} has nothing to show yet. Add `fn film(input: &Self::Input, context: &Context) -> \
             Result<Film>` to its `impl Puzzle`, returning `Film::new(..)` or `Film::of_field(..)`",
            Self::NAME
        )
    }
}

impl Entry {
    /// The entry for puzzle `P`.
    pub const fn of<P: Puzzle>() -> Self {
        Self::new(P::NAME, 2, |text| {
            let functions = Functions::new(P::parse(text)?)
                .with_part(1, |input, _, context| P::part1(input, context))
                .with_part(2, |input, _, context| P::part2(input, context));
            Ok(Box::new(functions.with_film(P::film)))
        })
    }
}
