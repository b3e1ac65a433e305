//! Differences between answers, as people read them.

use itertools::{EitherOrBoth, Itertools};

use crate::answers::{Answers, drawn_word};

const DIFF_WIDTH: usize = 76;
const DIFF_LINES: usize = 20;

/// The lines that differ, marked `-` and `+`, part by part. It is empty if none does.
pub fn diff(old: &Answers, new: &Answers) -> String {
    let lines = |answers: &Answers, part| answers.entry(part).unwrap_or_default();
    let parts = (1..=2).map(|part| diff_lines(&lines(old, part), &lines(new, part)));
    parts.filter(|changes| !changes.is_empty()).join("\n")
}

/// Says of each part whose answer is not the expected one what came instead. It is empty if all
/// are as expected. A picture matches the word that it draws, so a snapshot may hold either.
pub fn mismatches(expected: &Answers, actual: &Answers) -> String {
    let describe = |part: u8| {
        let changes = diff(&expected.only(&[part]), &actual.only(&[part]));
        let [expected, actual] = [expected, actual].map(|it| it.part(part).map(str::trim_end));
        // Quoting the lines shows what a sentence would hide, such as a leading space.
        let is_plain = |answer: &&str| {
            (1..=DIFF_WIDTH).contains(&answer.len())
                && !answer.contains('\n')
                && !answer.starts_with(char::is_whitespace)
        };
        let text = match (expected, actual) {
            _ if changes.is_empty() => return None,
            (Some(one), Some(other)) if draws(one, other) || draws(other, one) => return None,
            _ if !expected.iter().chain(&actual).all(is_plain) => {
                format!("expected the lines with -, got those with +\n{changes}")
            }
            (Some(expected), _) => {
                format!("expected {expected}, got {}", actual.unwrap_or("no answer"))
            }
            (None, _) => format!("got {}, and no answer is recorded", actual?),
        };
        Some(format!("  part {part}: {text}"))
    };
    (1..=2).filter_map(describe).join("\n")
}

fn draws(picture: &str, word: &str) -> bool {
    drawn_word(picture).is_some_and(|drawn| drawn == word)
}

/// The lines that differ, marked `-` and `+`. A long line is cut to where it starts to differ.
fn diff_lines(old: &str, new: &str) -> String {
    let pairs = old.lines().zip_longest(new.lines());
    let changed = pairs.filter(|pair| !matches!(pair, EitherOrBoth::Both(a, b) if a == b));
    let mut lines = changed.flat_map(|pair| {
        let (old, new) = pair.or("", "");
        let alike = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
        let start = if alike < DIFF_WIDTH - 10 { 0 } else { alike - DIFF_WIDTH / 2 };
        let marked = |mark, line| format!("  {mark} {}", excerpt(line, start, DIFF_WIDTH));
        let (old, new) = pair.left_and_right();
        old.map(|old| marked('-', old)).into_iter().chain(new.map(|new| marked('+', new)))
    });
    let shown = lines.by_ref().take(DIFF_LINES).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n  and {more} more lines"),
    }
}

/// At most `width` characters from character `start` on, with `…` for what is left out.
pub fn excerpt(line: &str, start: usize, width: usize) -> String {
    let rest = (start > 0).then_some('…').into_iter().chain(line.chars().skip(start));
    let mut symbols = rest.take(width + 1).collect_vec();
    if symbols.len() > width {
        symbols.splice(width - 1.., ['…']);
    }
    symbols.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_is_a_sentence_unless_the_answer_is_a_picture() {
        let answers = |one: &str, two: &str| Answers([Some(one.into()), Some(two.into())]);
        assert_eq!(mismatches(&answers("1", "2"), &answers("1", "2 ")), "");
        assert_eq!(
            mismatches(&answers("1", "2"), &answers("1", "5")),
            "  part 2: expected 2, got 5"
        );
        let pictures = mismatches(&answers("#\n.", "2"), &answers("#\n#", "2"));
        assert!(pictures.starts_with("  part 1: ") && pictures.ends_with("-   .\n  +   #"));
    }

    #[test]
    fn a_diff_shows_where_a_long_line_changed() {
        let line = |digit| format!("same\n{0}{digit}{0}", "0".repeat(500));
        let [before, after] = [38, 35].map(|zeros| "0".repeat(zeros));
        assert_eq!(
            diff_lines(&line(1), &line(2)),
            format!("  - …{before}1{after}…\n  + …{before}2{after}…")
        );
    }
}
