//! A puzzle without its types.

use anyhow::Result;

use super::answer::Answer;
use crate::film::Film;
use crate::run::Context;
use crate::sealed::Sealed;

type Input<'a> = Box<dyn Parsed + 'a>;
type Parser = for<'a> fn(&'a str) -> Result<Input<'a>>;

/// A puzzle without its types, as [`puzzle!`](crate::puzzle!) declares it.
///
/// It stands in a `static` of the puzzle's crate. That compiles the puzzle's code there, with that
/// crate's optimisation, and leaves the runner nothing generic to rebuild.
#[derive(Debug)]
pub struct Entry {
    name: &'static str,
    parts: u8,
    parse: Parser,
}

impl Entry {
    #[doc(hidden)]
    pub const fn new(name: &'static str, parts: u8, parse: Parser) -> Self {
        Self { name, parts, parse }
    }

    /// The name on the command line and of the folder in `inputs/`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many parts a runner asks for: 3 if there is a third, and otherwise 2.
    pub fn parts(&self) -> u8 {
        self.parts
    }

    /// Reads an input, which may borrow from `text`.
    pub fn parse_borrowing<'a>(&self, text: &'a str) -> Result<Box<dyn Parsed + 'a>> {
        (self.parse)(text)
    }

    /// Reads an input that keeps its own copy of `text`.
    pub fn parse(&self, text: &str) -> Result<Box<dyn Parsed>> {
        Ok(Box::new(WithText::try_new(text.into(), |text| (self.parse)(text))?))
    }
}

/// A parsed input of some puzzle, from [`Entry::parse`].
pub trait Parsed: Sealed {
    /// Solves the part with this number, counted from 1.
    fn part(&self, part: u8, context: &Context) -> Result<Answer>;

    /// Solves the first part.
    fn part1(&self, context: &Context) -> Result<Answer> {
        self.part(1, context)
    }

    /// Solves the second part.
    fn part2(&self, context: &Context) -> Result<Answer> {
        self.part(2, context)
    }

    /// The run as pictures.
    fn film(&self, context: &Context) -> Result<Film>;
}

self_cell::self_cell! {
    struct WithText {
        owner: String,
        #[covariant]
        dependent: Input,
    }
}

impl Sealed for WithText {}

impl Parsed for WithText {
    fn part(&self, part: u8, context: &Context) -> Result<Answer> {
        self.borrow_dependent().part(part, context)
    }

    fn film(&self, context: &Context) -> Result<Film> {
        self.borrow_dependent().film(context)
    }
}
