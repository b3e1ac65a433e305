//! Tells the sentences around a pasted example from lines that may belong to the input.

use itertools::Itertools;

use super::lines::{all_lines, offset};

/// Words with which the title of an example starts, as in `Day 4` or `Test case 2`.
const TITLES: [&str; 5] = ["Example", "Day ", "Part ", "Test ", "Input "];

/// The first line of `text` that may be data. All others are blank, titles, labels or sentences.
/// Text that `introduces` a code block may also have a sentence without its stop.
pub(super) fn first_data(text: &str, introduces: bool) -> Option<&str> {
    // A sentence that was wrapped goes on in lower case.
    let mut passages = all_lines(text).map(str::trim).coalesce(|start, next| {
        let is_open = start.starts_with(char::is_uppercase) && !ends_sentence(start);
        let has_values = start.contains(": ") || next.contains(": ");
        match is_open && !has_values && !is_title(start) && next.starts_with(char::is_lowercase) {
            true => Ok(&text[offset(text, start)..offset(text, next) + next.len()]),
            false => Err((start, next)),
        }
    });
    passages.find(|passage| !is_prose(passage, introduces))
}

/// Whether `line` is blank or has several words. That holds for sentences, and for much data too.
pub(super) fn is_wordy(line: &str) -> bool {
    let line = line.trim();
    let has_word =
        line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    let is_phrase = line.contains(' ') || line.ends_with([':', '*', '.', '!', '?']);
    line.is_empty() || has_word && is_phrase && !line.trim_end_matches('=').contains('=')
}

fn is_prose(passage: &str, introduces: bool) -> bool {
    let words = passage.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let is_capital = words.starts_with(char::is_uppercase);
    let is_plain = |words: &str| words.chars().all(|c| c.is_alphabetic() || " ,'’*".contains(c));
    let is_lead_in = introduces && is_capital && words.matches(char::is_uppercase).count() == 1;
    let is_label = words.strip_suffix(':').map_or(is_lead_in && is_plain(words), is_plain)
        && !passage.starts_with(char::is_numeric);
    passage.is_empty()
        || is_wordy(passage)
            && (is_title(passage) || is_label || is_capital && ends_sentence(passage))
}

fn is_title(line: &str) -> bool {
    let words = line.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let has_values = words.split_once(": ").is_some_and(|(_, it)| it.contains(char::is_numeric));
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
        || line.starts_with("**") && line.ends_with("**")
        || TITLES.iter().any(|title| words.starts_with(title)) && !has_values
}

/// Whether `line` ends in a stop. A row of a picture may end in a dot too, so a stop after a symbol
/// counts only in a run of words.
fn ends_sentence(line: &str) -> bool {
    let is_closing = |symbol: char| "*_`)]\"'”".contains(symbol);
    let stopped = line.trim_end_matches(is_closing);
    let words = stopped.trim_end_matches(['.', ':', '!', '?']);
    let is_running_text = !words.contains(':') && words.split_whitespace().count() > 3;
    words.len() < stopped.len()
        && (is_running_text || words.ends_with(|it: char| it.is_alphanumeric() || is_closing(it)))
}
