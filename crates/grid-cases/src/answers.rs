//! The answers to a case, and their lines in a snapshot.

use std::fmt;

use grid_core::text;
use itertools::Itertools;

/// The answer to each part, if it has one. Displays as a snapshot's text.
#[derive(Clone, Default)]
pub struct Answers(pub [Option<String>; 2]);

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn part(&self, part: u8) -> Option<&str> {
        self.0[usize::from(part - 1)].as_deref()
    }

    pub fn set(&mut self, part: u8, answer: Option<String>) {
        self.0[usize::from(part - 1)] = answer;
    }

    /// A copy that has only the answers to `parts`.
    pub fn only(&self, parts: &[u8]) -> Self {
        Self([1, 2].map(|part| self.part(part).filter(|_| parts.contains(&part)).map(String::from)))
    }

    /// The lines of `part` in a snapshot. Two answers are the same if these are.
    pub(crate) fn entry(&self, part: u8) -> Option<String> {
        self.part(part).map(|answer| entry(part, answer))
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", (1..=2).filter_map(|part| self.entry(part)).format("\n"))
    }
}

/// Whether `answer` has several lines.
pub fn is_picture(answer: &str) -> bool {
    answer.trim().contains('\n')
}

/// The word that `answer` draws, if it is a picture in which every shape is a known letter.
pub fn drawn_word(answer: &str) -> Option<String> {
    let read = is_picture(answer).then(|| text::letters(answer).ok())??;
    read.chars().all(char::is_alphabetic).then_some(read)
}

/// One part's lines in a snapshot. None ends in a space, because editors and insta would trim it.
pub fn entry(part: u8, answer: &str) -> String {
    let answer = answer.trim_end();
    let text = match answer.contains('\n') {
        true => format!("part{part}:\n  {}", answer.replace('\n', "\n  ")),
        false => format!("part{part}: {answer}"),
    };
    text.lines().map(str::trim_end).join("\n")
}
