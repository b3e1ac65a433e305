//! The answers that the site has judged, kept so that none is sent in vain. Each wrong one locks
//! the user out for longer.
//!
//! The file has a line for each judgement, and for each wait that the site asked for:
//!
//! ```text
//! input 8f0c6a1d92b3e457, part 1, too high: 5000
//! wait until 1733029260
//! ```

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use grid_cases::{Answers, Case, GUESSES, drawn_word, is_picture, read_text, shown};
use grid_shell::{check_writable, write_atomically};

use super::reply::Judgement;

const HEADER: &str =
    "# What the site said of your answers. Delete a line to have xtask forget it.\n";

/// What is known about the answers to one input.
pub struct Guesses {
    path: PathBuf,
    /// The whole file, with the lines about other inputs.
    text: String,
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
        let text = if path.exists() { read_text(&path) } else { Ok(HEADER.into()) };
        let name = shown(&path);
        let guesses = text.and_then(|text| Self::parse(path, &text, input));
        guesses.with_context(|| format!("cannot read {name}"))
    }

    fn parse(path: PathBuf, text: &str, input: &str) -> Result<Self> {
        let (text, fingerprint) = (text.trim_end().to_owned(), fingerprint(input));
        let (mut judged, mut wait_until) = (Vec::new(), 0);
        let lines = (1..).zip(text.lines().map(str::trim));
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
            judged.extend((input == fingerprint).then_some(guess));
        }
        Ok(Self { path, text, fingerprint, judged, wait_until })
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
                    Judgement::Right | Judgement::Wrong => false,
                })
        };
        let guess = self.judged.iter().filter(|guess| guess.part == part).rfind(rules_out)?;
        Some(format!("the site said that {} is {}", guess.answer, guess.judgement.words()))
    }

    /// The seconds that are left of the last wait that the site asked for.
    pub fn wait_left(&self) -> Option<u64> {
        self.wait_until.checked_sub(now()).filter(|&left| left > 0)
    }

    /// Fails now if a reply could not be recorded.
    pub fn check_writable(&self) -> Result<()> {
        check_writable(&self.path)
    }

    /// Adds what a reply said of `answer`, and the seconds that it asked us to wait.
    pub fn record(
        self,
        part: u8,
        answer: &str,
        judgement: Option<Judgement>,
        wait: Option<u64>,
    ) -> Result<()> {
        if judgement.is_none() && wait.is_none() {
            return Ok(());
        }
        write_atomically(&self.path, |out| {
            writeln!(out, "{}", self.text)?;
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

/// A warning for each of the `answers` to `case` that is known to be wrong.
pub fn warnings(case: &Case, answers: &Answers) -> Vec<String> {
    // A pipe cannot be read a second time.
    if !case.path.is_file() || !case.path.with_file_name(GUESSES).exists() {
        return Vec::new();
    }
    let guesses = match case.read().and_then(|input| Guesses::read(case, &input)) {
        Ok(guesses) => guesses,
        Err(error) => return vec![format!("warning: {error:#}")],
    };
    let warning = |part| {
        let answer = answers.part(part)?.trim();
        let answer =
            if is_picture(answer) { drawn_word(answers.part(part)?)? } else { answer.into() };
        let why = guesses.objection(part, &answer)?;
        Some(format!("warning: part {part}: {answer} is known to be wrong: {why}"))
    };
    (1..=2).filter_map(warning).collect()
}

/// The FNV-1a hash of an input, without the white space that editors trim. Unlike the hashes of
/// the standard library it never changes, so it can be stored.
fn fingerprint(input: &str) -> String {
    let lines = input.trim_end().lines().flat_map(|line| line.trim_end().bytes().chain(*b"\n"));
    let hash = lines.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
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
        let guesses = Guesses::parse(PathBuf::new(), STORED, "a \n\n").unwrap();
        for answer in ["100", "0100", "1000", "-5", "-6", "a: b"] {
            assert!(guesses.objection(1, answer).is_some(), "{answer}");
        }
        for answer in ["99", "9", "-4", "a", "100,1"] {
            assert_eq!(guesses.objection(1, answer), None);
        }
        assert_eq!([1, 2].map(|part| guesses.accepted(part)), [None, Some("7")]);
        assert_eq!(guesses.objection(2, "8").unwrap(), "the site accepted 7");
        assert_eq!((guesses.objection(2, "7"), guesses.wait_left()), (None, None));
        assert!(Guesses::parse(PathBuf::new(), STORED, "b").unwrap().judged.is_empty());
    }
}
