//! The error that every reader gives, and how it finds its line and column.

use std::fmt;

/// A fault in the input, with its line and column.
#[derive(Clone, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
    /// The fault's place in memory, by which [`placed_in`](Self::placed_in) finds it again.
    address: usize,
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("ParseError");
        fields.field("line", &self.line).field("column", &self.column);
        fields.field("message", &self.message).finish()
    }
}

impl PartialEq for ParseError {
    fn eq(&self, other: &Self) -> bool {
        (self.line, self.column, &self.message) == (other.line, other.column, &other.message)
    }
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
        Self { line, column, message: message.into(), address: place.as_ptr().addr() }
    }

    /// The fault with its line and column in `whole`, if the reader was given a slice of that. The
    /// runner does this, so a puzzle may pass any slice of its text to a reader.
    ///
    /// ```
    /// let text = "Tile 1:\n12\n3x";
    /// let fault = grid_core::text::digits(text.split_once('\n').unwrap().1).unwrap_err();
    /// assert_eq!((fault.line(), fault.placed_in(text).line()), (2, 3));
    /// ```
    #[must_use]
    pub fn placed_in(self, whole: &str) -> Self {
        match whole.get(self.address.wrapping_sub(whole.as_ptr().addr())..) {
            Some(place) => Self::at(whole, place, self.message),
            None => self,
        }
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
        Self { line: 1, column: 1, message: "the input is empty".into(), address: 0 }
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
