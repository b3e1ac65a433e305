//! Lines of words that add up, such as the steps of a path or the brackets of a nesting.
//!
//! Order does not matter to a sum. So where the words are short and cannot be mistaken for each
//! other, they are counted 64 bytes at a time instead of being read one by one.

use std::ops::{Add, Mul};

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use itertools::Itertools;

use super::error::ParseError;
use super::lines::is_separator;
use crate::bits::{dispatch, load_bytes};

/// The most words in a lexicon that is counted: enough for the points of a compass.
const MOST_COUNTED: usize = 8;

/// The words that [`line_sums`] reads, each with its value.
pub trait Lexicon {
    /// What a word is worth, and so what a line adds up to.
    type Value: Copy
        + Default
        + Add<Output = Self::Value>
        + Mul<i64, Output = Self::Value>
        + 'static;

    /// Words of printable ASCII, with no capital letter, comma or semicolon. This is checked at
    /// compile time. Where several words fit, the longest is read.
    const WORDS: &'static [(&'static str, Self::Value)];
}

/// Adds up the words on each line, in either letter case, joined or separated.
///
/// A line without words has no sum, and a text without words is refused as empty.
///
/// Where a walk ends:
///
/// ```
/// use grid_core::Point;
/// use grid_core::text::{self, Lexicon};
///
/// struct Compass;
///
/// impl Lexicon for Compass {
///     type Value = Point;
///     const WORDS: &[(&str, Point)] =
///         &[("n", Point::new(0, -1)), ("ne", Point::new(1, -1)), ("east", Point::new(1, 0))];
/// }
///
/// let ends = text::line_sums::<Compass>("n,ne,ne\n\nEast East")?;
/// assert_eq!(ends, [Point::new(2, -3), Point::new(2, 0)]);
/// # Ok::<(), text::ParseError>(())
/// ```
///
/// How many brackets each line leaves open:
///
/// ```
/// use grid_core::text::{self, Lexicon};
///
/// struct Brackets;
///
/// impl Lexicon for Brackets {
///     type Value = i64;
///     const WORDS: &[(&str, i64)] = &[("(", 1), (")", -1)];
/// }
///
/// assert_eq!(text::line_sums::<Brackets>("(()(\n())")?, [2, -1]);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn line_sums<L: Lexicon>(text: &str) -> Result<Vec<L::Value>, ParseError> {
    const { assert!(are_words(L::WORDS), "see the rules for `Lexicon::WORDS`") };
    let mut sums = Vec::with_capacity((text.len() / 32).min(1 << 12));
    let mut line = None;
    let mut at = 0;
    dispatch!(simd => while at < text.len() {
        let rest = &text.as_bytes()[at..];
        let (length, sum) = if const { can_be_counted(L::WORDS) } {
            let bytes = load_bytes(simd, rest);
            let (in_words, sum) = leading_words::<L>(bytes);
            let line_feeds = bytes.simd_eq(b'\n').to_bitmask();
            // The usual line is all words. Finding the next one from the line feed alone lets the
            // processor start on it while this one is still being counted.
            if line.is_none() && in_words != 0 && in_words.wrapping_add(1) & line_feeds != 0 {
                sums.push(sum);
                at += line_feeds.trailing_zeros() as usize + 1;
                continue;
            }
            (in_words.count_ones() as usize, sum)
        } else {
            first_word::<L>(rest)
        };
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

/// The length and value of the longest word with which `text` starts; zeros if there is none.
fn first_word<L: Lexicon>(text: &[u8]) -> (usize, L::Value) {
    let fits = |word: &str| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let found = L::WORDS.iter().filter(|(word, _)| fits(word));
    found.map(|&(word, value)| (word.len(), value)).max_by_key(|found| found.0).unwrap_or_default()
}

/// The whole words with which `bytes` start, as a bit for each of their bytes, and their sum.
#[inline(always)]
fn leading_words<L: Lexicon>(bytes: u8x64<impl Simd>) -> (u64, L::Value) {
    // Written out, so that each word's letters are constants whatever the optimiser decides.
    let found: [_; MOST_COUNTED] = [
        word_ends::<L, 0>(bytes),
        word_ends::<L, 1>(bytes),
        word_ends::<L, 2>(bytes),
        word_ends::<L, 3>(bytes),
        word_ends::<L, 4>(bytes),
        word_ends::<L, 5>(bytes),
        word_ends::<L, 6>(bytes),
        word_ends::<L, 7>(bytes),
    ];
    let (mut all_singles, mut all_pairs) = (0, 0);
    for (singles, pairs) in found {
        (all_singles, all_pairs) = (all_singles | singles, all_pairs | pairs);
    }
    let covered = all_singles | all_pairs | all_pairs >> 1;
    let leading = covered & !covered.wrapping_add(1);
    let mut sum = L::Value::default();
    #[expect(clippy::needless_range_loop, reason = "a constant range is sure to be unrolled")]
    for index in 0..const { L::WORDS.len() } {
        // The `e` of `se` is not the word `e`.
        let (singles, pairs) = found[index];
        let count = ((singles & !all_pairs | pairs) & leading).count_ones();
        sum = sum + L::WORDS[index].1 * i64::from(count);
    }
    (leading, sum)
}

/// A bit for each of the `bytes` at which word `INDEX` ends: in the first number if the word is a
/// single byte, and in the second if it is a pair.
#[inline(always)]
fn word_ends<L: Lexicon, const INDEX: usize>(bytes: u8x64<impl Simd>) -> (u64, u64) {
    match *const { if INDEX < L::WORDS.len() { L::WORDS[INDEX].0.as_bytes() } else { &[] } } {
        [only] => (places(bytes, only), 0),
        [first, last] => (0, places(bytes, first) << 1 & places(bytes, last)),
        _ => (0, 0),
    }
}

/// A bit for each of the `bytes` that is `wanted`, in either letter case.
#[inline(always)]
fn places(bytes: u8x64<impl Simd>, wanted: u8) -> u64 {
    // A letter differs from its capital in just this bit.
    let case_bit = if wanted.is_ascii_lowercase() { 0x20 } else { 0 };
    (bytes | case_bit).simd_eq(wanted).to_bitmask()
}

/// Whether the words keep the rules of [`Lexicon::WORDS`].
const fn are_words<T>(mut words: &[(&str, T)]) -> bool {
    while let [(word, _), rest @ ..] = words {
        let mut bytes = word.as_bytes();
        while let [byte, more @ ..] = bytes
            && byte.is_ascii_graphic()
            && !matches!(byte, b'A'..=b'Z' | b',' | b';')
        {
            bytes = more;
        }
        if word.is_empty() || !bytes.is_empty() {
            return false;
        }
        words = rest;
    }
    true
}

/// Whether there are few words, each of one byte or two, and no pair starts with a byte that ends a
/// word. A byte and the one before it then tell which word it ends, wherever the line began.
const fn can_be_counted<T>(mut words: &[(&str, T)]) -> bool {
    if words.len() > MOST_COUNTED {
        return false;
    }
    let (mut firsts, mut lasts) = (0_u128, 0_u128);
    while let [(word, _), rest @ ..] = words {
        match *word.as_bytes() {
            [last @ ..128] => lasts |= 1 << last,
            [first @ ..128, last @ ..128] => {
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

    /// Can be counted. `{` and `[` differ as a letter does from its capital.
    struct Short;

    impl Lexicon for Short {
        type Value = i64;
        const WORDS: &[(&str, i64)] = &[("xa", 1), ("yc", 1 << 10), ("a", 1 << 20), ("{", 1 << 30)];
    }

    /// Must be read one by one.
    struct Overlapping;

    impl Lexicon for Overlapping {
        type Value = i64;
        const WORDS: &[(&str, i64)] =
            &[("n", 1), ("ne", 1 << 10), ("e", 1 << 20), ("n-e", 1 << 30)];
    }

    /// The sums, or the line and column of the fault.
    fn naive<L: Lexicon<Value = i64>>(text: &str) -> Result<Vec<i64>, (usize, usize)> {
        let longest_first = L::WORDS.iter().sorted_by_key(|(word, _)| !word.len()).collect_vec();
        let mut sums = Vec::new();
        for (row, line) in text.to_lowercase().split('\n').enumerate() {
            let (mut rest, mut values) = (line.trim_start_matches(is_separator), Vec::new());
            while !rest.is_empty() {
                let word = longest_first.iter().find(|(word, _)| rest.starts_with(word));
                let column = line.chars().count() - rest.chars().count() + 1;
                let (word, value) = word.ok_or((row + 1, column))?;
                values.push(*value);
                rest = rest[word.len()..].trim_start_matches(is_separator);
            }
            sums.extend(values.into_iter().reduce(i64::add));
        }
        if sums.is_empty() { Err((1, 1)) } else { Ok(sums) }
    }

    fn check<L: Lexicon<Value = i64>>(text: &str) {
        at_every_level(|| {
            let sums = line_sums::<L>(text).map_err(|fault| (fault.line(), fault.column()));
            assert_eq!(sums, naive::<L>(text));
        });
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn counted_words_add_up(
            text in "((a|\\{|xa|yc|A|Xa|YC){0,70}[\n\n ,\t\u{a0}]?){0,6}[xcé\\[]?(a|xa){0,2}",
        ) {
            check::<Short>(&text);
        }

        #[test]
        fn overlapping_words_add_up(text in "((n|e|N-e|E){0,9}[\n ,]?){0,6}[-é]?e?") {
            check::<Overlapping>(&text);
        }
    }

    #[test]
    fn lexicons_are_told_apart() {
        assert!(can_be_counted(Short::WORDS) && !can_be_counted(Overlapping::WORDS));
        assert!(!can_be_counted(&[("n", ()), ("ne", ())]));
        for word in ["", "North", "a b", "a,", "é"] {
            assert!(!are_words(&[("n", ()), (word, ())]), "{word}");
        }
    }
}
