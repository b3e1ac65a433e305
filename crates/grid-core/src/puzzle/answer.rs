//! What a part gives.

use std::fmt::Display;

/// A part's result as a runner sees it. Anything that can be displayed converts into one.
///
/// A part names this type only to give one of its constants, or values of several types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Content);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Text(String),
    None,
    Unsolved,
    NoSuchPart,
}

impl Answer {
    /// The result of a part that returned `None`. It reads as "no answer", and is never recorded.
    pub const NONE: Self = Self(Content::None);

    /// The result of a part that is not written yet. It is never recorded.
    pub const UNSOLVED: Self = Self(Content::Unsolved);

    /// The result of a part that the puzzle does not have. A runner tells it from
    /// [`UNSOLVED`](Self::UNSOLVED), so that the puzzle does not look unfinished.
    pub const NO_SUCH_PART: Self = Self(Content::NoSuchPart);

    /// The answer's text, or `None` for one of the constants.
    pub fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.0 { Some(text) } else { None }
    }
}

impl<T: Display> From<T> for Answer {
    fn from(value: T) -> Self {
        Self(Content::Text(value.to_string()))
    }
}
