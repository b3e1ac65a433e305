//! Parts a rule from the words that people write after it.

/// The rule, and the remark after it. A rule may itself be spaced out, as in `B3 / S23 :T30, 20`.
pub fn split(text: &str) -> (String, &str) {
    let (mut rule, mut rest) = (String::new(), text.trim());
    while let Some(word) = rest.split_whitespace().next() {
        if !rule.is_empty() && !continues(&rule.to_lowercase(), &word.to_lowercase()) {
            break;
        }
        rule += word;
        rest = rest[word.len()..].trim_start();
    }
    (rule.trim_end_matches([',', ';']).to_owned(), rest)
}

/// Whether a remark starts with something that may have been meant as part of the rule: `H`, `4`.
pub fn is_like_rule(remark: &str) -> bool {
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

/// Takes both in lower case.
fn continues(rule: &str, word: &str) -> bool {
    if rule == "life" && matches!(word, "history" | "without") {
        return true;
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
