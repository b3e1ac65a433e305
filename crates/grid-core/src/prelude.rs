//! What nearly every puzzle needs: `use grid_core::prelude::*;`.
//!
//! It brings anyhow's `.context("…")` without that trait's name, so `Context` is ours.

pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};

pub use anyhow::{Context as _, Result, anyhow, bail, ensure};
pub use itertools::Itertools;

pub use crate::areas::Endless;
pub use crate::bits::Bitmap;
pub use crate::field::{Beyond, Field, Stencil};
pub use crate::film::Film;
pub use crate::geometry::{Bounds, Heading, Line, Neighbourhood, Point};
pub use crate::grid::Grid;
pub use crate::puzzle::Answer;
pub use crate::run::Context;
pub use crate::search::Routes;
pub use crate::{puzzle, search, stencil};

/// The readers of [`grid_core::text`](crate::text), with a `lines` in whose closure `?` needs no
/// annotation.
pub mod text {
    use std::fmt::Display;

    use crate::puzzle::{Failure, Foreign};
    pub use crate::text::*;

    /// Parses each line that is not blank, trimmed, and gives a failure its line number.
    ///
    /// A closure returns the prelude's `Result`, as your own functions do. A named function may have
    /// any error.
    ///
    /// ```
    /// use grid_core::prelude::*;
    ///
    /// let moves = text::lines("up 3\nleft 4", |line| {
    ///     let (way, steps) = line.split_once(' ').context("expected two words")?;
    ///     Ok((way, steps.parse::<u32>()?))
    /// })?;
    /// assert_eq!(moves, [("up", 3), ("left", 4)]);
    /// assert_eq!(text::lines("1\nx\n", str::parse::<u8>).unwrap_err().line(), 2);
    /// # anyhow::Ok(())
    /// ```
    pub fn lines<'a, T, E: Display, Form>(
        text: &'a str,
        parse: impl FnMut(&'a str) -> Result<T, E> + FailsWith<'a, E, Form>,
    ) -> Result<Vec<T>, ParseError> {
        crate::text::lines(text, parse)
    }

    /// The errors that the argument of [`lines`] may have.
    ///
    /// A closure that is written in the call is `FnMut` and no `Fn`. So only the first impl fits
    /// it, which tells the compiler its error.
    #[doc(hidden)]
    #[diagnostic::on_unimplemented(message = "end the closure with `Ok(…?)`, to convert its error")]
    pub trait FailsWith<'a, E, Form> {}

    impl<F> FailsWith<'_, anyhow::Error, ()> for F {}

    #[diagnostic::do_not_recommend]
    impl<'a, F, T, E, Kind> FailsWith<'a, E, Foreign<Kind>> for F
    where
        F: Fn(&'a str) -> Result<T, E>,
        E: Failure<Foreign<Kind>>,
    {
    }
}
