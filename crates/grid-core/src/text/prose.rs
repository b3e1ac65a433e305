//! Tells the sentences around a pasted example from lines that may belong to the input.

use itertools::Itertools;

use super::lines::{all_lines, offset};

/// The first line of `text` that may be data. All others are blank, headings, labels or sentences.
pub(super) fn first_data(text: &str) -> Option<&str> {
    // A sentence that was wrapped goes on in lower case.
    let mut passages = all_lines(text).map(str::trim).coalesce(|start, next| {
        match start.is_empty() || ends_sentence(start) || !next.starts_with(char::is_lowercase) {
            true => Err((start, next)),
            false => Ok(&text[offset(text, start)..offset(text, next) + next.len()]),
        }
    });
    passages.find(|passage| !is_prose(passage))
}

/// Whether `line` is blank or has several words. That holds for sentences, and for much data too.
pub(super) fn is_wordy(line: &str) -> bool {
    let line = line.trim();
    let has_word = line
        .as_bytes()
        .array_windows()
        .any(|three: &[u8; 3]| three.iter().all(u8::is_ascii_alphabetic));
    let is_phrase = line.contains(' ') || line.ends_with([':', '*', '.', '!', '?']);
    line.is_empty() || has_word && is_phrase && !line.trim_end_matches('=').contains('=')
}

fn is_prose(passage: &str) -> bool {
    let words = passage.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let is_capital = words.starts_with(char::is_uppercase);
    let is_plain = |words: &str| words.chars().all(|c| c.is_alphabetic() || " ,'’*".contains(c));
    let is_heading = passage.starts_with('#') && passage.trim_start_matches('#').starts_with(' ')
        || passage.starts_with("**") && passage.ends_with("**")
        || words.starts_with("Example");
    let is_label = words.strip_suffix(':').map_or(is_capital && is_plain(words), is_plain);
    let is_title = (is_heading || is_label && !passage.starts_with(char::is_numeric))
        && !passage.contains(['\n', '\r']);
    passage.is_empty() || is_wordy(passage) && (is_title || is_capital && ends_sentence(passage))
}

/// Whether `line` ends in a word and a stop. A row of a picture may end in a dot too.
fn ends_sentence(line: &str) -> bool {
    let is_closing = |symbol: char| "*_`)\"'”".contains(symbol);
    let stopped = line.trim_end_matches(is_closing);
    let words = stopped.trim_end_matches(['.', ':', '!', '?']);
    words.len() < stopped.len()
        && words.ends_with(|last: char| last.is_alphanumeric() || is_closing(last))
}
