//! Lines of short words that add up, such as the steps of a path.

use std::ops::{Add, Mul};

use itertools::Itertools;

use super::{ParseError, is_separator};
use crate::bits::{Letters, dispatch};

/// The words that [`line_sums`] reads, each with its value.
pub trait Lexicon {
    /// What a word is worth, and so what a line adds up to.
    type Value: Copy
        + Default
        + Add<Output = Self::Value>
        + Mul<i64, Output = Self::Value>
        + 'static;

    /// Words of one or two lower-case letters. The first letter of a two-letter word must end no
    /// word, so that joined words split in only one way. This is checked at compile time.
    const WORDS: &'static [(&'static str, Self::Value)];
}

/// Adds up the words on each line, in either letter case, joined or separated.
///
/// Order does not matter to a sum, so the words are counted, 64 bytes at a time, and not walked.
/// A line without words has no sum, and a text without words is refused as empty.
///
/// ```
/// use grid_core::Point;
/// use grid_core::text::{self, Lexicon};
///
/// struct Keypad;
///
/// impl Lexicon for Keypad {
///     type Value = Point;
///     const WORDS: &[(&str, Point)] = &[("d", Point::new(0, 1)), ("r", Point::new(1, 0))];
/// }
///
/// assert_eq!(text::line_sums::<Keypad>("ddr\n\nR, R")?, [Point::new(1, 2), Point::new(2, 0)]);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn line_sums<L: Lexicon>(text: &str) -> Result<Vec<L::Value>, ParseError> {
    const { assert!(splits_one_way(L::WORDS), "see the rules for `Lexicon::WORDS`") };
    let mut sums = Vec::with_capacity((text.len() / 32).min(1 << 12));
    let mut line = None;
    let mut at = 0;
    dispatch!(simd => while at < text.len() {
        let letters = Letters::load(simd, &text.as_bytes()[at..]);
        let (leading, sum) = leading_words::<L>(&letters);
        let line_feeds = letters.line_feeds();
        // For a clean line, where the next one starts is known before its words are.
        if line.is_none() && leading != 0 && leading.wrapping_add(1) & line_feeds != 0 {
            sums.push(sum);
            at += line_feeds.trailing_zeros() as usize + 1;
            continue;
        }
        let length = leading.count_ones() as usize;
        if length > 0 {
            line = Some(line.map_or(sum, |line| line + sum));
            at += length;
        }
        match text.as_bytes().get(at) {
            Some(b'\n' | b'\r') => {
                sums.extend(line.take());
                at += 1;
            }
            Some(b' ' | b',') => at += 1,
            _ if length > 0 => {}
            _ => match text[at..].chars().next().filter(|&symbol| is_separator(symbol)) {
                Some(separator) => at += separator.len_utf8(),
                None => break,
            },
        }
    });
    if at < text.len() {
        let words = L::WORDS.iter().map(|(word, _)| word).join(" ");
        return Err(ParseError::expected(text, &text[at..], &format!("one of {words}")));
    }
    sums.extend(line);
    if sums.is_empty() { Err(ParseError::empty()) } else { Ok(sums) }
}

/// The whole words with which `letters` starts, as a bit for each byte, and their sum.
#[inline(always)]
fn leading_words<L: Lexicon>(letters: &Letters<impl fearless_simd::Simd>) -> (u64, L::Value) {
    let (mut covered, mut pair_ends) = (0, 0);
    for (word, _) in L::WORDS {
        let ends = letters.word_ends(word);
        covered |= ends;
        if word.len() == 2 {
            covered |= ends >> 1;
            pair_ends |= ends;
        }
    }
    let leading = covered & !covered.wrapping_add(1);
    let mut sum = L::Value::default();
    for &(word, value) in L::WORDS {
        let ends = letters.word_ends(word) & if word.len() == 1 { !pair_ends } else { !0 };
        sum = sum + value * i64::from((ends & leading).count_ones());
    }
    (leading, sum)
}

const fn splits_one_way<T>(mut words: &[(&str, T)]) -> bool {
    let (mut firsts, mut lasts) = (0_u128, 0_u128);
    while let [(word, _), rest @ ..] = words {
        match *word.as_bytes() {
            [last @ b'a'..=b'z'] => lasts |= 1 << last,
            [first @ b'a'..=b'z', last @ b'a'..=b'z'] => {
                firsts |= 1 << first;
                lasts |= 1 << last;
            }
            _ => return false,
        }
        words = rest;
    }
    firsts & lasts == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{at_every_level, seeded};

    struct Coins;

    impl Lexicon for Coins {
        type Value = i64;
        const WORDS: &[(&str, i64)] = &[("a", 1), ("b", 1 << 10), ("xa", 1 << 20), ("yc", 1 << 30)];
    }

    /// The sums, or the line and column of the fault.
    fn naive(text: &str) -> Result<Vec<i64>, (usize, usize)> {
        let mut sums = Vec::new();
        for (row, line) in text.to_lowercase().split('\n').enumerate() {
            let (mut rest, mut values) = (line.trim_start_matches(is_separator), Vec::new());
            while !rest.is_empty() {
                let word = Coins::WORDS.iter().find(|(word, _)| rest.starts_with(word));
                let column = line.chars().count() - rest.chars().count() + 1;
                let (word, value) = word.ok_or((row + 1, column))?;
                values.push(*value);
                rest = rest[word.len()..].trim_start_matches(is_separator);
            }
            sums.extend(values.into_iter().reduce(i64::add));
        }
        if sums.is_empty() { Err((1, 1)) } else { Ok(sums) }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn counting_agrees_with_walking(
            text in "((a|b|xa|yc|A|Xa|YC){0,70}[\n\n ,\t\u{a0}]?){0,6}[xcé!]?(a|xa){0,2}",
        ) {
            at_every_level(|| {
                let sums = line_sums::<Coins>(&text).map_err(|e| (e.line(), e.column()));
                assert_eq!(sums, naive(&text));
            });
        }
    }

    #[test]
    fn ambiguous_lexicons_are_recognised() {
        assert!(!splits_one_way(&[("n", ()), ("ne", ())]));
        assert!(!splits_one_way(&[("abc", ())]));
    }
}
