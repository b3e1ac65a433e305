//! Recognises and reads boards: JSON matrices, rows of digits and `.#` pictures.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};
use grid_core::{Bitmap, text};

use super::fault::{Located, size_line};
use super::lines::CTRL_Z;

/// Boards and Markdown are read whole, unlike the other formats.
const TEXT_LIMIT: usize = 256 << 20;
/// What a board pasted from LeetCode may start with.
const JSON_STARTS: [&str; 4] = ["[", "input", "board", "example"];
/// How far past the last character that suits a board the text is looked at.
const LOOK_AHEAD: usize = 1 << 12;

/// Reads as far as it takes to tell whether the text is a board.
pub fn read_head(file: &mut impl BufRead) -> Result<(Vec<u8>, bool)> {
    // Beyond ASCII are the no-break space and its like; anything else there gets the board's error.
    let suits_board = |byte: &&u8| {
        matches!(**byte, b'0' | b'1' | b'.' | b'#' | b',' | b';' | b'"' | CTRL_Z | 0x80..)
            || byte.is_ascii_whitespace()
    };
    let (mut head, mut suited) = (Vec::new(), 0);
    while suited + LOOK_AHEAD > head.len() && head.len() <= TEXT_LIMIT {
        if file.take(1 << 16).read_to_end(&mut head)? == 0 {
            break;
        }
        suited += head[suited..].iter().take_while(suits_board).count();
    }
    let start = head.trim_ascii_start();
    let start = String::from_utf8_lossy(&start[..start.len().min(LOOK_AHEAD)]).to_lowercase();
    let start = start.trim_start();
    let label =
        start.trim_start_matches(|mark: char| mark.is_whitespace() || "*_`>".contains(mark));
    let is_json = JSON_STARTS.iter().any(|word| label.starts_with(word))
        && !start.starts_with("[m2]")
        || start.contains('[') && text::board(&String::from_utf8_lossy(&head)).is_ok();

    // A board with a slip in it should get the board's error.
    let (before_slip, after_slip) = head.split_at(suited);
    let is_picture = start.starts_with('.') && before_slip.contains(&b'#');
    let is_digits = start.starts_with(['0', '1'])
        && before_slip.trim_ascii_start().iter().any(|byte| b"\n\r".contains(byte))
        && !after_slip.iter().any(|byte| b"$!".contains(byte));
    let is_board = after_slip.is_empty() || is_json || is_picture || is_digits;
    Ok((head, is_board))
}

/// The whole text that starts with `head`, without its padding.
pub fn read_whole(mut head: Vec<u8>, rest: impl Read) -> Result<String> {
    rest.take((TEXT_LIMIT + 1).saturating_sub(head.len()) as u64).read_to_end(&mut head)?;
    ensure!(
        head.len() <= TEXT_LIMIT,
        "the text is past the limit of 256 MiB for a board or Markdown"
    );
    let text = String::from_utf8_lossy(&head);
    Ok(text.trim_end_matches(|end: char| end == char::from(CTRL_Z) || end.is_whitespace()).into())
}

/// A `.#` picture as plaintext, so that its short rows, empty rows and spaces mean the same.
pub fn as_plaintext(text: &str) -> Option<String> {
    let is_picture =
        text.chars().all(|symbol| matches!(symbol, '.' | '#') || symbol.is_whitespace());
    (is_picture && text.contains(['.', '#'])).then(|| text.replace('#', "O"))
}

/// Reads any other board.
pub fn read(text: &str) -> Result<Bitmap> {
    text::board(text).map_err(|fault| match size_line_number(text) {
        Some(line) => size_line(line),
        None => fault.into(),
    })
}

/// The error for a text that starts with `head` and is no board, though `line` is like a row of
/// one.
pub fn spoilt_picture(head: &[u8], line: u64) -> anyhow::Error {
    let fault = text::board(&String::from_utf8_lossy(head)).err();
    let fault = fault.map(|fault| format!("{fault}; ")).unwrap_or_default();
    Located(format!(
        "{fault}line {line} could be a row of a picture, which holds only . and # and no \
         comments; if it is a comment, start it with #C"
    ))
    .into()
}

/// The lines that are not blank, with their numbers.
fn numbered_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

/// The first line's number, if it gives the size of the board below it.
fn size_line_number(text: &str) -> Option<u64> {
    let (number, line) = numbered_lines(text).next()?;
    let board = text::board(text.split_once(line)?.1).ok()?;
    let sides = [board.width(), board.height()].map(|side| side.to_string());
    let is_side = |word: &str| word.is_empty() || sides.iter().any(|side| side == word);
    line.split([' ', '\t', ',', ';']).all(is_side).then_some(number)
}
