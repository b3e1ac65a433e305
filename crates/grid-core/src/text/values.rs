//! Reads values as LeetCode writes them: numbers, strings and lists.

use std::borrow::Cow;

use super::error::ParseError;
use super::lines::offset;

/// A cursor in a value. Its caller says how deep the lists go, so no text can overflow the stack.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) rest: &'a str,
    /// Whether lines may start with Markdown's `>`.
    is_quoted: bool,
    /// Whether the brackets are written `\[` and `\]`, as Markdown converters do.
    is_escaped: bool,
    /// Lists are in braces where they were copied from Java or C++.
    pub(super) brackets: [char; 2],
}

impl<'a> Reader<'a> {
    /// A cursor at `value`, which is a slice of `text`.
    pub(super) fn new(text: &'a str, value: &'a str) -> Self {
        let mut before = text[..offset(text, value)].split(['\n', '\r']);
        let is_quoted = before.any(|line| line.trim_start().starts_with('>'));
        let brackets = if value.starts_with('{') { ['{', '}'] } else { ['[', ']'] };
        Self { text, rest: value, is_quoted, is_escaped: value.starts_with('\\'), brackets }
    }

    /// Reads a string without its quotes, a number or a word.
    #[inline]
    pub(super) fn cell(&mut self) -> Result<Cow<'a, str>, ParseError> {
        if self.rest.starts_with(['"', '\'']) {
            let mut cell = String::new();
            self.string(&mut |_, symbol| {
                cell.push(symbol);
                Ok(())
            })?;
            return Ok(cell.into());
        }
        let ends = |symbol: char| match symbol {
            '\\' => self.is_escaped,
            _ => symbol == ',' || self.brackets.contains(&symbol) || symbol.is_whitespace(),
        };
        let cell;
        (cell, self.rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if cell.is_empty() { Err(self.expected("a cell")) } else { Ok(cell.into()) }
    }

    /// Gives `each` the place and the character of all that stands between two quotes.
    pub(super) fn string(
        &mut self,
        each: &mut dyn FnMut(&'a str, char) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let mut symbols = self.rest.chars();
        let quote = symbols.next();
        loop {
            self.rest = symbols.as_str();
            let symbol = match symbols.next() {
                None | Some('\n' | '\r') => return Err(self.expected("a closing quote")),
                end if end == quote => break,
                Some('\\') => match symbols.next() {
                    Some(symbol @ ('\\' | '/' | '"' | '\'')) => symbol,
                    Some('n') => '\n',
                    Some('t') => '\t',
                    _ => {
                        self.rest = &self.rest[1..];
                        return Err(self.expected("an escape such as \\n"));
                    }
                },
                Some(symbol) => symbol,
            };
            each(self.rest, symbol)?;
        }
        self.rest = symbols.as_str();
        Ok(())
    }

    pub(super) fn array(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let [open, close] = self.brackets;
        if !self.eat(open) {
            return Err(self.expected(&format!("{open:?}")));
        }
        while !self.eat(close) {
            item(self)?;
            // A space will do for a comma, as NumPy prints it.
            let spaced = self.rest.starts_with(char::is_whitespace);
            if !self.eat(',') && !self.rest.starts_with(close) && (!spaced || self.rest.is_empty())
            {
                return Err(self.expected(&format!("',' or {close:?}")));
            }
        }
        Ok(())
    }

    /// Skips what stands between tokens, and then `token` if it is there.
    #[inline]
    pub(super) fn eat(&mut self, token: char) -> bool {
        let mut next = self.rest.trim_start();
        while self.is_quoted
            && next.starts_with('>')
            && self.rest[..offset(self.rest, next)].ends_with(['\n', '\r'])
        {
            next = next[1..].trim_start();
        }
        self.rest = if self.is_escaped { next.strip_prefix('\\').unwrap_or(next) } else { next };
        // Every token is ASCII, and one byte is much quicker to compare than a character.
        let is_there = self.rest.as_bytes().first() == Some(&(token as u8));
        self.rest = &self.rest[is_there.into()..];
        is_there
    }

    pub(super) fn expected(&self, what: &str) -> ParseError {
        ParseError::expected(self.text, self.rest, what)
    }
}
