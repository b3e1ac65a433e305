//! The error that every reader gives, and how it finds its line and column.

use std::fmt;

/// A fault in the input, with its line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}

impl ParseError {
    /// A fault where `place` starts. `place` is a slice of `text`, as `split` or `trim` give.
    ///
    /// ```
    /// use grid_core::text::ParseError;
    ///
    /// let text = "up 3\nleft x";
    /// let word = text.split(' ').last().unwrap();
    /// let error = ParseError::at(text, word, "expected a number");
    /// assert_eq!(error.to_string(), "line 2, column 6: expected a number");
    /// ```
    pub fn at(text: &str, place: &str, message: impl Into<String>) -> Self {
        let offset = place.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let before = text.get(..offset).unwrap_or_default();
        let lone_returns = |line: &str| line.trim_end_matches('\r').matches('\r').count();
        let (finished, current) = before.rsplit_once('\n').unwrap_or(("", before));
        let line = 1
            + before.matches('\n').count()
            + finished.split('\n').map(lone_returns).sum::<usize>()
            + current.matches('\r').count();
        let column = 1 + current.chars().rev().take_while(|&symbol| symbol != '\r').count();
        Self { line, column, message: message.into() }
    }

    /// Says what was `expected` at `place`, and what stands there instead.
    pub fn expected(text: &str, place: &str, expected: &str) -> Self {
        let found = match place.chars().next() {
            None if text.trim().is_empty() => return Self::empty(),
            None => "the end of the input".into(),
            Some('\n' | '\r') => "the end of the line".into(),
            Some('\0') => "a NUL byte, as in UTF-16 without a byte-order mark".into(),
            Some(symbol) => format!("{symbol:?}"),
        };
        Self::at(text, place, format!("expected {expected}, found {found}"))
    }

    /// The fault of an input with nothing in it.
    pub fn empty() -> Self {
        Self { line: 1, column: 1, message: "the input is empty".into() }
    }

    /// Translates this fault from a slice of the input to the whole. The slice begins at `start`.
    pub(super) fn after(self, start: Self) -> Self {
        let columns = if self.line == 1 { start.column - 1 } else { 0 };
        self.moved(start.line - 1, columns)
    }

    pub(super) fn moved(self, lines: usize, columns: usize) -> Self {
        Self { line: self.line + lines, column: self.column + columns, ..self }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}
