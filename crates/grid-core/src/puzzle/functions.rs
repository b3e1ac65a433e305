//! A parsed input, together with the functions of its puzzle. This is what `puzzle!` expands to.

use anyhow::{Result, bail};

use super::answer::Answer;
use super::entry::Parsed;
pub use super::results::{Plain, Returned, answer};
pub use super::signatures::{Prepared, call};
use crate::film::Film;
use crate::run::{Context, Shared};
use crate::sealed::Sealed;

/// The names that `puzzle!` takes, in their order.
#[expect(non_camel_case_types, reason = "they are the names of functions")]
#[derive(Clone, Copy, Debug)]
pub enum Name {
    parse,
    prepare,
    part1,
    part2,
    part3,
    film,
}

/// The value of [`Entry::parts`](super::Entry::parts). Names out of order stop the build.
#[track_caller]
pub const fn count_parts(names: &[Name]) -> u8 {
    match names {
        [one, next, ..] if *one as u8 >= *next as u8 => {
            panic!(
                "list each function once, in the order parse, prepare, part1, part2, part3, film"
            )
        }
        [Name::part3] | [Name::part3, Name::film] => 3,
        [_, rest @ ..] => count_parts(rest),
        [] => 2,
    }
}

type FromInput<I, T> = fn(&I, &Context) -> Result<T>;
type Part<I, W> = fn(&I, &W, &Context) -> Result<Answer>;

/// An input `I`, and the work `W` that its parts share.
#[derive(Debug)]
pub struct Functions<I, W> {
    input: I,
    work: Shared<W>,
    prepare: FromInput<I, W>,
    parts: [Option<Part<I, W>>; 3],
    film: FromInput<I, Film>,
}

impl<I> Functions<I, ()> {
    pub fn new(input: I) -> Self {
        Self::preparing(input, |_, _| Ok(()))
    }

    pub fn with_prepare<W>(self, prepare: FromInput<I, W>) -> Functions<I, W> {
        Functions::preparing(self.input, prepare)
    }
}

impl<I, W> Functions<I, W> {
    fn preparing(input: I, prepare: FromInput<I, W>) -> Self {
        Self { input, work: Shared::new(), prepare, parts: [None; 3], film: |_, _| no_film() }
    }

    pub fn with_part(mut self, part: usize, solve: Part<I, W>) -> Self {
        self.parts[part - 1] = Some(solve);
        self
    }

    pub fn with_film(self, film: FromInput<I, Film>) -> Self {
        Self { film, ..self }
    }
}

fn no_film() -> Result<Film> {
    bail!(
        "the puzzle has nothing to show yet. Add `film` to its `puzzle!`, and write `fn film(input, \
         context: &Context) -> Result<Film>`, returning `Film::new(..)` or `Film::of_field(..)`"
    )
}

impl<I, W> Sealed for Functions<I, W> {}

impl<I, W> Parsed for Functions<I, W> {
    fn part(&self, part: u8, context: &Context) -> Result<Answer> {
        let Some(Some(solve)) = self.parts.get(usize::from(part).wrapping_sub(1)) else {
            return Ok(Answer::NO_SUCH_PART);
        };
        solve(&self.input, self.work.get(|| (self.prepare)(&self.input, context))?, context)
    }

    fn film(&self, context: &Context) -> Result<Film> {
        (self.film)(&self.input, context)
    }
}
