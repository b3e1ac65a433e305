//! The answers to a case, and their lines in a snapshot.

use std::collections::BTreeMap;
use std::fmt;

use grid_core::text;
use itertools::Itertools;

/// The number of every part that a puzzle can have.
pub const PARTS: [u8; 3] = [1, 2, 3];

/// The answers of the parts that have one. Displays as a snapshot's text.
#[derive(Clone, Default)]
pub struct Answers(pub BTreeMap<u8, String>);

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The parts that have an answer, in order.
    pub fn parts(&self) -> Vec<u8> {
        self.0.keys().copied().collect()
    }

    pub fn part(&self, part: u8) -> Option<&str> {
        self.0.get(&part).map(String::as_str)
    }

    /// A copy that has only the answers to `parts`.
    pub fn only(&self, parts: &[u8]) -> Self {
        Self(parts.iter().filter_map(|&part| Some((part, self.part(part)?.into()))).collect())
    }

    /// The lines of `part` in a snapshot. Two answers are the same if these are.
    pub(crate) fn entry(&self, part: u8) -> Option<String> {
        self.part(part).map(|answer| entry(part, answer))
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(|(&part, answer)| entry(part, answer)).format("\n"))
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
