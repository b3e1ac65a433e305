//! What a puzzle crate implements, and the handle by which a runner calls it.

use std::fmt::Display;

use anyhow::{Result, bail};

use crate::film::Film;
use crate::run::Context;
use crate::sealed::Sealed;

/// A puzzle: a parser and one or two parts, each of which starts from the untouched input.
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
///
///     fn part2(_: &Self::Input, _: &Context) -> Result<Answer> {
///         Ok(Answer::UNSOLVED)
///     }
/// }
///
/// let input = PUZZLE.parse("3\n4\n")?;
/// assert_eq!(input.part1(&Context::new())?.text(), Some("7"));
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

/// A part's result. Anything that can be displayed converts into one with `.into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Content);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Text(String),
    Unsolved,
    NoSuchPart,
}

impl Answer {
    /// The result of a part that is not written yet. It is never recorded.
    pub const UNSOLVED: Self = Self(Content::Unsolved);

    /// The result of the second part of a puzzle that has only one. A runner tells it from
    /// [`UNSOLVED`](Self::UNSOLVED), so that the puzzle does not look unfinished.
    pub const NO_SUCH_PART: Self = Self(Content::NoSuchPart);

    /// The answer's text, or `None` if the part is unsolved or does not exist.
    pub fn text(&self) -> Option<&str> {
        match &self.0 {
            Content::Text(text) => Some(text),
            Content::Unsolved | Content::NoSuchPart => None,
        }
    }
}

impl<T: Display> From<T> for Answer {
    fn from(value: T) -> Self {
        Self(Content::Text(value.to_string()))
    }
}

/// A [`Puzzle`] without its types.
///
/// Keep it in a `static` of the puzzle's crate. That compiles the puzzle's code there, with that
/// crate's optimisation, and leaves the runner nothing generic to rebuild.
pub struct Entry {
    name: &'static str,
    parse: fn(&str) -> Result<Box<dyn Parsed>>,
}

impl Entry {
    /// The entry for puzzle `P`.
    pub const fn of<P: Puzzle>() -> Self {
        Self { name: P::NAME, parse: |text| Ok(Box::new(Input::<P>(P::parse(text)?))) }
    }

    /// See [`Puzzle::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// See [`Puzzle::parse`].
    pub fn parse(&self, text: &str) -> Result<Box<dyn Parsed>> {
        (self.parse)(text)
    }
}

/// A parsed input of some puzzle, from [`Entry::parse`].
pub trait Parsed: Sealed {
    /// See [`Puzzle::part1`].
    fn part1(&self, context: &Context) -> Result<Answer>;

    /// See [`Puzzle::part2`].
    fn part2(&self, context: &Context) -> Result<Answer>;

    /// See [`Puzzle::film`].
    fn film(&self, context: &Context) -> Result<Film>;
}

struct Input<P: Puzzle>(P::Input);

impl<P: Puzzle> Sealed for Input<P> {}

impl<P: Puzzle> Parsed for Input<P> {
    fn part1(&self, context: &Context) -> Result<Answer> {
        P::part1(&self.0, context)
    }

    fn part2(&self, context: &Context) -> Result<Answer> {
        P::part2(&self.0, context)
    }

    fn film(&self, context: &Context) -> Result<Film> {
        P::film(&self.0, context)
    }
}
