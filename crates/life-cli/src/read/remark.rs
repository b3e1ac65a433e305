//! Separates a rule from a remark after it, as in `B36/S23 a replicator`.

use crate::names;

/// The rule, and the remark after it. A rule may itself be spaced out, as in `B3 / S23 :T30, 20`.
pub fn split(text: &str) -> (String, &str) {
    let (name, rest) = text.trim().split_at(name_length(text.trim()));
    let (mut rule, mut rest) = (name.to_owned(), rest.trim_start());
    while let Some(word) = rest.split_whitespace().next() {
        if !rule.is_empty() && !continues(&rule.to_lowercase(), &word.to_lowercase()) {
            break;
        }
        rule += word;
        rest = rest[word.len()..].trim_start();
    }
    (rule.trim_end_matches([',', ';']).to_owned(), rest)
}

/// The length of the longest name of a rule with which `text` starts, or 0.
fn name_length(text: &str) -> usize {
    let ends_word = |symbol: char| symbol.is_whitespace() || ":,;".contains(symbol);
    let ends = text.match_indices(ends_word).map(|(end, _)| end).chain([text.len()]);
    let word_ends = ends.filter(|&end| !text[..end].ends_with(ends_word)).take(names::MOST_WORDS);
    word_ends.filter(|&end| names::counts(&text[..end]).is_some()).last().unwrap_or(0)
}

/// Whether `remark` starts with something that may have been meant as part of `rule`: `H` or `4`
/// after counts, or any word after a name, as in `Maze with mice`.
pub fn is_like_rule(rule: &str, remark: &str) -> bool {
    if names::counts(rule).is_some() {
        return remark.starts_with(char::is_alphanumeric);
    }
    let first = remark.split_whitespace().next();
    first.is_some_and(|word| {
        !is_prose(word) && word.starts_with(|first| "012345678BSHVTPbshvtp".contains(first))
    })
}

/// Whether a remark is the cells of an RLE, whose line break was lost.
pub fn is_like_cells(remark: &str) -> bool {
    let is_item = |symbol: char| symbol.is_ascii_digit() || "bo.ABCDE$! ".contains(symbol);
    let items = remark.split(|symbol| !is_item(symbol)).next().unwrap_or_default();
    items.contains(['o', 'A']) && items.contains(['$', '!'])
}

/// Whether `word` is a further part of `rule`. Both are in lower case.
fn continues(rule: &str, word: &str) -> bool {
    // A name takes a bounded grid. It also takes a suffix such as `/C4`, so that it is refused.
    if names::counts(rule).is_some() {
        return word.starts_with(':') || word.starts_with('/') && !word.starts_with("//");
    }
    let starts_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '+');
    let starts_part = |letters: &[char]| word.starts_with(letters) && !is_prose(word);
    match rule.split_once(':') {
        Some((_, "")) => true,
        Some((_, grid)) if grid.len() == 1 || grid.ends_with(',') => starts_number,
        Some(_) => word.starts_with([',', '+', '*']),
        None if word.starts_with([':', '/']) => !word.starts_with("//"),
        // Counts are written in rising order, which tells `B3/S 23` from `B2/S 2002`.
        None if starts_number => {
            let counts = word.bytes().take_while(u8::is_ascii_digit);
            rule.ends_with(['/', 'b', 's']) && counts.is_sorted_by(|a, b| a < b)
        }
        None => starts_part(&['b', 's']) && (rule.ends_with('/') || !rule.contains('/')),
    }
}

/// No part of a supported rule has two letters in a row.
fn is_prose(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}
