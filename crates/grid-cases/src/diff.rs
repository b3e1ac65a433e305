//! Differences between answers, as people read them.

use itertools::{EitherOrBoth, Itertools};

use crate::answers::{Answers, PARTS, drawn_word};

const DIFF_WIDTH: usize = 76;
const DIFF_LINES: usize = 20;
/// In answers up to this length, the eye finds a difference by itself.
const GLANCE: usize = 20;

/// The lines that differ, marked `-` and `+`, part by part. It is empty if none does.
pub fn diff(old: &Answers, new: &Answers) -> String {
    let lines = |answers: &Answers, part| answers.entry(part).unwrap_or_default();
    let parts = PARTS.map(|part| diff_lines(&lines(old, part), &lines(new, part)));
    parts.iter().filter(|changes| !changes.is_empty()).join("\n")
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
        let place = expected.zip(actual).and_then(|(one, other)| first_difference(one, other));
        let place = place.map(|place| format!("; they first differ {place}")).unwrap_or_default();
        let text = match (expected, actual) {
            _ if changes.is_empty() => return None,
            (Some(one), Some(other)) if draws(one, other) || draws(other, one) => return None,
            _ if !expected.iter().chain(&actual).all(is_plain) => {
                format!("expected the lines with -, got those with +{place}\n{changes}")
            }
            (Some(expected), _) => {
                format!("expected {expected}, got {}{place}", actual.unwrap_or("no answer"))
            }
            (None, _) => format!("got {}, and no answer is recorded", actual?),
        };
        Some(format!("  part {part}: {text}"))
    };
    PARTS.into_iter().filter_map(describe).join("\n")
}

/// Where two answers part, counted from 1, unless both are short.
fn first_difference(one: &str, other: &str) -> Option<String> {
    let alike = |a: &str, b: &str| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    if !one.contains('\n') && !other.contains('\n') {
        let is_long = one.len().max(other.len()) > GLANCE;
        return is_long.then(|| format!("at character {}", alike(one, other) + 1));
    }
    let rows = one.lines().map(str::trim_end).zip_longest(other.lines().map(str::trim_end));
    let (row, (a, b)) = rows.map(|pair| pair.or("", "")).find_position(|(a, b)| a != b)?;
    Some(format!("in row {}, column {}", row + 1, alike(a, b) + 1))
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
        let answers = |one: &str, two: &str| Answers([(1, one.into()), (2, two.into())].into());
        assert_eq!(mismatches(&answers("1", "2"), &answers("1", "2 ")), "");
        assert_eq!(
            mismatches(&answers("1", "2"), &answers("1", "5")),
            "  part 2: expected 2, got 5"
        );
        let pictures = mismatches(&answers("#\n.", "2"), &answers("#\n#", "2"));
        assert!(pictures.starts_with("  part 1: ") && pictures.ends_with("-   .\n  +   #"));
    }

    #[test]
    fn a_long_answer_says_where_it_differs() {
        let told = |one: &str, other: &str| {
            let [one, other] = [one, other].map(|answer| Answers([(1, answer.into())].into()));
            mismatches(&one, &other)
        };
        assert!(told("#.# \n█..\n###", "#.#\n█.#\n...").contains("row 2, column 3\n"));
        assert!(told("#\n#", "#\n#\n#").contains("row 3, column 1\n"));
        for length in [30, 500] {
            let same = "é".repeat(length);
            let place = format!("at character {}", length + 1);
            assert!(told(&format!("{same}1,2"), &format!("{same}2,1")).contains(&place));
            assert!(told(&same, &format!("{same}0")).contains(&place));
        }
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
