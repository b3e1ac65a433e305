//! Splits a stream into numbered lines of any length, in constant memory.

use std::io::{self, BufRead};

use anyhow::{Result, ensure};

/// A line comes in pieces of this many bytes; one that is no row of cells must fit in the first.
const PIECE: usize = 1 << 14;
/// DOS ends a text file with this.
pub const CTRL_Z: u8 = 0x1A;

/// A cursor on the current line. It holds one piece of the line at a time.
pub struct Lines<'a> {
    text: &'a mut dyn BufRead,
    number: u64,
    piece: Vec<u8>,
    /// The width of the blank pieces before `piece`.
    skipped_indent: usize,
    /// Whether the line goes on after `piece`.
    unfinished: bool,
    after_return: bool,
    repeat: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a mut dyn BufRead) -> Self {
        Self {
            text,
            number: 0,
            piece: Vec::new(),
            skipped_indent: 0,
            unfinished: false,
            after_return: false,
            repeat: false,
        }
    }

    pub fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// Moves to the next line, and gives its first piece without indentation.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if !std::mem::take(&mut self.repeat) {
            while self.unfinished {
                self.fill()?;
            }
            if self.finish_ending()? {
                self.number += 1;
                self.piece.clear();
                return Ok(Some(&[]));
            }
            if self.text.fill_buf()?.is_empty() {
                return Ok(None);
            }
            self.number += 1;
            self.skipped_indent = 0;
            self.fill()?;
            while self.unfinished && self.piece.trim_ascii_start().is_empty() {
                self.skipped_indent = self.indent();
                self.fill()?;
            }
        }
        Ok(Some(self.piece.trim_ascii_start()))
    }

    /// The width of the current line's indentation. Ask before [`pieces`](Self::pieces).
    pub fn indent(&self) -> usize {
        let blanks = self.piece.iter().take_while(|byte| byte.is_ascii_whitespace());
        blanks.fold(self.skipped_indent, |width, &blank| match blank {
            b'\t' => (width + 1).next_multiple_of(8),
            _ => width + 1,
        })
    }

    /// Makes [`next`](Self::next) give the current line once more.
    pub fn again(&mut self) -> &mut Self {
        self.repeat = true;
        self
    }

    /// Passes the current line to `take`, piece by piece, for as long as it returns `true`.
    pub fn pieces(&mut self, mut take: impl FnMut(&[u8]) -> Result<bool>) -> Result<()> {
        let mut wanted = take(self.piece.trim_ascii_start())?;
        while wanted && self.unfinished {
            self.fill()?;
            wanted = take(&self.piece)?;
        }
        Ok(())
    }

    /// The current line, trimmed.
    pub fn whole(&self) -> Result<String> {
        ensure!(!self.unfinished, "the line is past the limit of {PIECE} bytes");
        Ok(self.comment())
    }

    /// As much of the current line as can matter in a comment.
    pub fn comment(&self) -> String {
        String::from_utf8_lossy(self.piece.trim_ascii()).into_owned()
    }

    /// Reads the rest of a line ending that started with CR: an LF, or a second CR and an LF, as in
    /// a file that was converted to CRLF twice. Returns whether it passed an empty line instead.
    fn finish_ending(&mut self) -> io::Result<bool> {
        let mut take = |byte: u8| {
            let is_next = self.text.fill_buf()?.first() == Some(&byte);
            self.text.consume(is_next.into());
            io::Result::Ok(is_next)
        };
        if !self.after_return {
            return Ok(false);
        }
        let (has_return, has_feed) = (take(b'\r')?, take(b'\n')?);
        Ok(has_return && !has_feed)
    }

    fn fill(&mut self) -> io::Result<()> {
        self.piece.clear();
        (self.unfinished, self.after_return) = (true, false);
        while self.unfinished && self.piece.len() < PIECE {
            let buffer = self.text.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(PIECE - self.piece.len())];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.piece.extend_from_slice(&buffer[..length]);
            self.unfinished = end.is_none() && !buffer.is_empty();
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.text.consume(length + usize::from(end.is_some()));
        }
        // With no early exit, this is vectorised.
        let is_odd = |byte: u8| byte == CTRL_Z || !byte.is_ascii();
        if self.piece.iter().fold(false, |found, &byte| found | is_odd(byte)) {
            self.tidy()?;
        }
        Ok(())
    }

    /// Turns no-break spaces, as pasted from a web page, into plain ones, and drops a final Ctrl-Z.
    #[cold]
    fn tidy(&mut self) -> io::Result<()> {
        let is_padding = |byte: &u8| *byte == CTRL_Z || byte.is_ascii_whitespace();
        if !self.unfinished && self.text.fill_buf()?.iter().all(is_padding) {
            while self.piece.pop_if(|byte| is_padding(byte)).is_some() {}
        }
        let mut plain = Vec::with_capacity(self.piece.len());
        for chunk in self.piece.utf8_chunks() {
            let is_odd_space = |symbol: char| symbol.is_whitespace() && !symbol.is_ascii();
            plain.extend(chunk.valid().replace(is_odd_space, " ").bytes());
            plain.extend(chunk.invalid());
        }
        self.piece = plain;
        Ok(())
    }
}
