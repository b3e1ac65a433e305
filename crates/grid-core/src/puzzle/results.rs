//! The results that a puzzle's functions may give.
//!
//! Each trait here has a parameter `Form`, without which its impls would overlap. The compiler
//! infers it from the one impl that fits.

use std::error::Error;

use anyhow::{Result, anyhow};

use super::answer::Answer;
use crate::text::ListItem;

/// The `Form` of an error that is not anyhow's own.
#[derive(Debug)]
pub struct Foreign<Kind>(Kind);

/// An error that a puzzle's function may return.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither an error nor text")]
pub trait Failure<Form> {
    fn into_error(self) -> anyhow::Error;
}

impl Failure<()> for anyhow::Error {
    fn into_error(self) -> Self {
        self
    }
}

impl<E: Error + Send + Sync + 'static> Failure<Foreign<()>> for E {
    fn into_error(self) -> anyhow::Error {
        self.into()
    }
}

macro_rules! fail_with_text {
    ($($kind:ty),*) => {$(
        impl Failure<Foreign<String>> for $kind {
            fn into_error(self) -> anyhow::Error {
                anyhow!("{self}")
            }
        }
    )*};
}

fail_with_text!(&str, String, Box<dyn Error>, Box<dyn Error + Send + Sync>);

/// What a part may return.
#[diagnostic::on_unimplemented(
    message = "a part returns `{Self}`, which is no answer",
    label = "expected a value that can be displayed, a `Vec` of numbers or text, or an `Option` or `Result` of one"
)]
pub trait IntoAnswer<Form> {
    fn into_answer(self) -> Result<Answer>;
}

#[diagnostic::do_not_recommend]
impl<T: Into<Answer>> IntoAnswer<()> for T {
    fn into_answer(self) -> Result<Answer> {
        Ok(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl<T: ListItem> IntoAnswer<Vec<()>> for Vec<T> {
    fn into_answer(self) -> Result<Answer> {
        Ok(self.written().into())
    }
}

#[diagnostic::do_not_recommend]
impl<Form, T: IntoAnswer<Form>> IntoAnswer<Option<Form>> for Option<T> {
    fn into_answer(self) -> Result<Answer> {
        self.map_or(Ok(Answer::NONE), T::into_answer)
    }
}

#[diagnostic::do_not_recommend]
impl<A, B, T: IntoAnswer<A>, E: Failure<B>> IntoAnswer<Result<A, B>> for Result<T, E> {
    fn into_answer(self) -> Result<Answer> {
        self.map_err(E::into_error)?.into_answer()
    }
}

/// Converts what a part returned.
pub fn answer<Form>(result: impl IntoAnswer<Form>) -> Result<Answer> {
    result.into_answer()
}

/// The result of `parse`, `prepare` or `film`, which may or may not be a `Result`. No trait can
/// tell those apart, but a call prefers this type's own `value` to that of [`Plain`].
#[derive(Debug)]
pub struct Returned<T>(pub T);

impl<T, E> Returned<Result<T, E>> {
    /// The value, or the error.
    pub fn value<Form>(self) -> Result<T>
    where
        E: Failure<Form>,
    {
        self.0.map_err(E::into_error)
    }
}

/// Serves a result that is no `Result`.
pub trait Plain<T> {
    /// The value as it is.
    fn value(self) -> Result<T>;
}

impl<T> Plain<T> for Returned<T> {
    fn value(self) -> Result<T> {
        Ok(self.0)
    }
}
