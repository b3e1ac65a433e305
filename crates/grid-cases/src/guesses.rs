//! The answers that the site has judged, kept so that none is sent in vain. Each wrong one locks
//! the user out for longer.
//!
//! The file has a line for each judgement, for each answer whose reply is not known, and for each
//! wait that the site asked for:
//!
//! ```text
//! input 8f0c6a1d92b3e457, part 1, too high: 5000
//! input 8f0c6a1d92b3e457, part 1, sent: 4000
//! wait until 1733029260
//! ```

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use grid_shell::{check_writable, shown, write_atomically};
use itertools::Itertools;

use crate::case::{Case, read_file, with_line_feeds};
use crate::inputs::GUESSES;

const HEADER: &str = "# What the site said of your answers. Delete a line to have xtask forget it.";

/// The site's verdict on an answer.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Judgement {
    Right,
    Wrong,
    TooHigh,
    TooLow,
    /// The answer went out, and the verdict is not known.
    Sent,
}

impl Judgement {
    const ALL: [Self; 5] = [Self::Right, Self::Wrong, Self::TooHigh, Self::TooLow, Self::Sent];

    /// As messages and the file of guesses spell it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
            Self::Sent => "sent",
        }
    }
}

/// What is known about the answers to one input.
#[derive(Default)]
pub struct Guesses {
    path: PathBuf,
    /// The whole file as it was read, with the lines about other inputs.
    text: Option<String>,
    fingerprint: String,
    judged: Vec<Guess>,
    /// In seconds since 1970. A wait belongs to the user, whatever the input.
    wait_until: u64,
}

struct Guess {
    part: u8,
    judgement: Judgement,
    answer: String,
}

impl Guesses {
    /// Reads the file beside `case`, whose text is `input`.
    pub fn read(case: &Case, input: &str) -> Result<Self> {
        let path = case.path.with_file_name(GUESSES);
        let text = path.exists().then(|| read_file(&path).map(with_line_feeds)).transpose();
        let name = shown(&path);
        let guesses = text.and_then(|text| Self::parse(path, text, input));
        guesses.with_context(|| format!("cannot read {name}"))
    }

    fn parse(path: PathBuf, text: Option<String>, input: &str) -> Result<Self> {
        let fingerprints = fingerprints(input);
        let fingerprint = fingerprints[0].clone();
        let (mut judged, mut wait_until) = (Vec::new(), 0);
        let lines = (1..).zip(text.iter().flat_map(|text| text.lines()).map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            if let Some(Ok(time)) = line.strip_prefix("wait until ").map(str::parse) {
                wait_until = time;
                continue;
            }
            let (input, guess) = Guess::parse(line).with_context(|| {
                format!(
                    "line {number}: expected a line like `input {fingerprint}, part 1, too low: 7`"
                )
            })?;
            judged.extend(fingerprints.iter().any(|it| it == input).then_some(guess));
        }
        Ok(Self { path, text, fingerprint, judged, wait_until })
    }

    /// The file, as messages name it.
    pub fn source(&self) -> String {
        shown(&self.path)
    }

    /// The answer to `part` that the site accepted.
    pub fn accepted(&self, part: u8) -> Option<&str> {
        let is_right = |guess: &&Guess| guess.part == part && guess.judgement == Judgement::Right;
        self.judged.iter().rfind(is_right).map(|guess| guess.answer.as_str())
    }

    /// Why `answer` cannot be right, if that is known.
    pub fn objection(&self, part: u8, answer: &str) -> Option<String> {
        if let Some(right) = self.accepted(part) {
            return (right != answer).then(|| format!("the site accepted {right}"));
        }
        let rules_out = |guess: &&Guess| {
            let numbers = answer.parse::<i128>().ok().zip(guess.answer.parse::<i128>().ok());
            guess.answer == answer
                || numbers.is_some_and(|(new, old)| match guess.judgement {
                    Judgement::TooHigh => new >= old,
                    Judgement::TooLow => new <= old,
                    _ => false,
                })
        };
        let is_verdict = |guess: &&Guess| guess.part == part && guess.judgement != Judgement::Sent;
        let guess = self.judged.iter().filter(is_verdict).rfind(rules_out)?;
        Some(format!("the site said that {} is {}", guess.answer, guess.judgement.words()))
    }

    /// Whether `answer` may have reached the site before, although no verdict is on record.
    pub fn was_sent(&self, part: u8, answer: &str) -> bool {
        let sent = (part, Judgement::Sent, answer);
        self.judged.iter().any(|guess| (guess.part, guess.judgement, &*guess.answer) == sent)
    }

    /// The seconds that are left of the last wait that the site asked for.
    pub fn wait_left(&self) -> Option<u64> {
        self.wait_until.checked_sub(now()).filter(|&left| left > 0)
    }

    /// Fails now if a reply could not be recorded.
    pub fn check_writable(&self) -> Result<()> {
        check_writable(&self.path)
    }

    /// Writes the file as it was read, plus the judgement on `answer` and the seconds that the site
    /// asked us to wait. So a second call replaces what the first has added.
    pub fn record(
        &self,
        part: u8,
        answer: &str,
        judgement: Option<Judgement>,
        wait: Option<u64>,
    ) -> Result<()> {
        if judgement.is_none() && wait.is_none() && self.text.is_none() {
            let removed = fs::remove_file(&self.path);
            return removed.with_context(|| format!("cannot remove {}", self.source()));
        }
        write_atomically(&self.path, |out| {
            writeln!(out, "{}", self.text.as_deref().unwrap_or(HEADER).trim_end())?;
            if let Some(words) = judgement.map(Judgement::words) {
                writeln!(out, "input {}, part {part}, {words}: {answer}", self.fingerprint)?;
            }
            if let Some(seconds) = wait {
                writeln!(out, "wait until {}", now() + seconds)?;
            }
            Ok(())
        })
    }
}

impl Guess {
    /// The input's fingerprint in a line, and the guess.
    fn parse(line: &str) -> Option<(&str, Self)> {
        let (input, rest) = line.strip_prefix("input ")?.split_once(", part ")?;
        let (part, rest) = rest.split_once(", ")?;
        let (words, answer) = rest.split_once(':')?;
        let judgement = Judgement::ALL.into_iter().find(|it| it.words() == words)?;
        Some((input, Self { part: part.parse().ok()?, judgement, answer: answer.trim().into() }))
    }
}

/// The hashes under which the file may know `input`. New lines get the first, which skips blank
/// lines. Stored files may have hashed those too, so the others are for the input as it stands, and
/// as it stood before a blank line was added at its top or beside another.
fn fingerprints(input: &str) -> [String; 3] {
    let lines = || input.trim_end().lines().map(str::trim_end);
    let tidy = lines().skip_while(|line| line.is_empty());
    let tidy = tidy.dedup_by(|one, next| one.is_empty() && next.is_empty());
    [fnv1a(lines().filter(|line| !line.is_empty())), fnv1a(lines()), fnv1a(tidy)]
}

/// Unlike the hashes of the standard library, this one never changes, so it can be stored.
fn fnv1a<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let bytes = lines.flat_map(|line| line.bytes().chain(*b"\n"));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text stands for files that users already have, so it must never change.
    const STORED: &str = "input 089bdc07b544e7b2, part 1, too high: 100\r
        input 089bdc07b544e7b2, part 1, too low: -5
        input 089bdc07b544e7b2, part 1, wrong: a: b
        input 0000000000000000, part 1, right: 50
        input 089bdc07b544e7b2, part 2, right: 7
        wait until 1733029260";

    #[test]
    fn stored_guesses_rule_out_answers_to_their_own_input_and_part() {
        let guesses = Guesses::parse(PathBuf::new(), Some(STORED.into()), "a \n\n").unwrap();
        for answer in ["100", "0100", "1000", "-5", "-6", "a: b"] {
            assert!(guesses.objection(1, answer).is_some(), "{answer}");
        }
        for answer in ["99", "9", "-4", "a", "100,1"] {
            assert_eq!(guesses.objection(1, answer), None);
        }
        assert_eq!([1, 2].map(|part| guesses.accepted(part)), [None, Some("7")]);
        assert_eq!(guesses.objection(2, "8").unwrap(), "the site accepted 7");
        assert_eq!((guesses.objection(2, "7"), guesses.wait_left()), (None, None));
        assert!(
            Guesses::parse(PathBuf::new(), Some(STORED.into()), "b").unwrap().judged.is_empty()
        );
    }

    #[test]
    fn a_stored_hash_that_counted_a_blank_line_still_fits() {
        let stored = "input 656480bd3d1f1ee5, part 1, right: 7";
        for input in ["a\n\nb\nc", "\na\n\nb\nc\n\n", "a\n \n\nb\nc"] {
            let guesses = Guesses::parse(PathBuf::new(), Some(stored.into()), input).unwrap();
            assert_eq!(guesses.accepted(1), Some("7"), "{input:?}");
        }
    }
}
