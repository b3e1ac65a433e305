//! What stands around the values in a LeetCode example: labels, names and Markdown.

use super::error::ParseError;
use super::lines::{all_lines, is_break, offset};

// The site has these labels in English and in Chinese.
const TITLE: &[&str] = &["example", "case", "示例", "範例"];
const INPUT: &[&str] = &["input", "输入", "輸入"];
const OUTPUT: &[&str] = &["output", "输出", "輸出"];
/// The panel of a failed run has this after `Output`, which is then the wrong answer.
const EXPECTED: &[&str] = &["expected", "预期结果"];
const REMARKS: &[&str] = &["explanation", "constraints", "解释", "解釋", "提示"];

/// A cursor among the arguments of an example such as `**Input:** k = 2, grid = [[1,0],[0,1]]`.
pub(super) struct Example<'a> {
    text: &'a str,
    /// The caller moves this past each value.
    pub rest: &'a str,
    /// Any words may come before the arguments, but none between them.
    has_begun: bool,
}

impl<'a> Example<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, has_begun: false }
    }

    /// Moves to the next value, and gives its name. That is empty for a value on a line of its
    /// own, as in the site's box for test cases. After the last value, it gives `None`.
    pub fn next_name(&mut self) -> Option<&'a str> {
        let starts_line = self.rest.trim_start_matches([' ', '\t', '`']).starts_with(is_break);
        loop {
            self.rest = skip_markup(self.rest);
            if (starts_line || !self.has_begun) && is_bare_value(self.rest) {
                self.has_begun = true;
                return Some("");
            }
            let (word, after) = split_word(self.rest).filter(|it| !ends_input(it.0))?;
            // A declaration such as `int[][] grid` has brackets that are no value.
            let after = after.trim_start_matches("[]");
            match skip_markup(after).strip_prefix('=') {
                Some(value) => {
                    (self.rest, self.has_begun) = (skip_emphasis(value), true);
                    return Some(word);
                }
                None if self.has_begun && word != "and" => return None,
                None if is_among(word, TITLE) => {
                    self.rest = after.trim_start().trim_start_matches(char::is_numeric);
                }
                None => self.rest = after,
            }
        }
    }

    /// Lets any words come before the next value, as they may before the first.
    pub fn allow_words(&mut self) {
        self.has_begun = false;
    }

    /// Moves past a value without reading it, and gives its text.
    pub fn skip_value(&mut self) -> &'a str {
        let value;
        (value, self.rest) = self.rest.split_at(value_length(self.rest));
        value.trim_end_matches(|symbol: char| symbol.is_whitespace() || "*_`;.。".contains(symbol))
    }

    /// Checks that the arguments are followed only by their answer, and by no other example.
    pub fn finish(&self) -> Result<(), ParseError> {
        let has_ended = split_word(self.rest).is_some_and(|(word, _)| ends_input(word));
        let others = all_lines(self.rest).filter(|line| is_second_input(line));
        match others.map(str::trim_start).next() {
            Some(line) => Err(ParseError::at(self.text, line, SECOND_EXAMPLE)),
            None if has_ended || self.rest.is_empty() => Ok(()),
            None => Err(ParseError::expected(self.text, self.rest, "the end of the input")),
        }
    }

    /// After the last argument, moves past the answer that the example states, and gives its text.
    pub fn output(&mut self) -> Option<&'a str> {
        let mut value_after = |labels| {
            self.rest = skip_markup(after_label(skip_markup(self.rest), labels)?);
            let is_missing = split_word(self.rest).is_some_and(|(word, _)| ends_input(word));
            (!is_missing).then(|| self.skip_value()).filter(|value| !value.is_empty())
        };
        let output = value_after(OUTPUT);
        value_after(EXPECTED).or(output)
    }
}

const SECOND_EXAMPLE: &str =
    "this starts a second example; give each a file of its own, such as example2.txt";

/// Fails if `text` is an example with a matrix, so that no grid is made of its punctuation.
pub(super) fn refuse_example(text: &str) -> Result<(), ParseError> {
    let input = all_lines(text).take(8).find_map(|line| after_label(skip_markup(line), INPUT));
    let values = input.map(|after| &text[offset(text, after)..]).unwrap_or_default();
    match values.match_indices(['[', '{']).find(|(at, _)| rows_start(&values[*at..]).is_some()) {
        Some((at, _)) => {
            let message = "this is a LeetCode example, which text::matrix or text::arguments reads";
            Err(ParseError::at(text, &values[at..], message))
        }
        None => Ok(()),
    }
}

/// If `value` could be a matrix, the character after its first bracket: a bracket or a quote.
pub(super) fn rows_start(value: &str) -> Option<char> {
    let is_layout = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\\' | '>');
    let inside = value.trim_start_matches(is_layout).strip_prefix(['[', '{'])?;
    inside.trim_start_matches(is_layout).chars().next().filter(|start| "[{\"']}".contains(*start))
}

fn is_among(word: &str, labels: &[&str]) -> bool {
    labels.iter().any(|label| word.trim_end_matches('_').eq_ignore_ascii_case(label))
}

fn ends_input(word: &str) -> bool {
    [OUTPUT, EXPECTED, REMARKS].iter().any(|labels| is_among(word, labels))
}

/// An explanation may have the label too, but then with words after it.
fn is_second_input(line: &str) -> bool {
    after_label(skip_markup(line), INPUT).map(skip_markup).is_some_and(|after| {
        let is_named = split_word(after).is_some_and(|it| skip_markup(it.1).starts_with('='));
        after.is_empty() || is_named || is_bare_value(after)
    })
}

/// What follows one of `labels` at the start of `text`. A colon or the line's end makes it a label.
fn after_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (_, after) = split_word(text).filter(|(word, _)| is_among(word, labels))?;
    let gap = &after[..offset(after, skip_markup(after))];
    (gap.contains([':', '：', '\n', '\r']) || gap == after).then_some(after)
}

/// The label or name with which `text` starts, and what follows it.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_');
    text.starts_with(char::is_alphabetic).then(|| text.split_at(text.len() - rest.len()))
}

/// Whether `text` starts with a list, a string, or a number or constant that stands alone.
fn is_bare_value(text: &str) -> bool {
    text.strip_prefix('\\').unwrap_or(text).starts_with(['[', '{', '"', '\'']) || {
        let value = text[..value_length(text)].trim_end().trim_end_matches('`');
        let is_number = !value.starts_with(char::is_alphabetic) && value.parse::<f64>().is_ok();
        is_number || ["true", "false", "null"].contains(&value)
    }
}

fn skip_emphasis(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol.is_whitespace() || "*_`".contains(symbol))
}

/// Skips white space, punctuation, Markdown's marks and images, and HTML tags.
fn skip_markup(mut text: &str) -> &str {
    loop {
        text =
            text.trim_start_matches(|c: char| c.is_whitespace() || "*_`#>:,;.：，；。".contains(c));
        let end = match text.as_bytes() {
            [b'!', b'[', ..] => ')',
            [b'<', b'/' | b'a'..=b'z', ..] => '>',
            [b'-', b'0'..=b'9', ..] => return text,
            [b'-', ..] => '-',
            _ => return text,
        };
        let Some((_, rest)) = text.split_once(end) else { return text };
        text = rest;
    }
}

/// The length of the value with which `text` starts. Outside its brackets and quotes, it ends at a
/// comma, the end of the line, a tag, or the next name or label.
fn value_length(text: &str) -> usize {
    let starts_next = |rest: &str| {
        split_word(rest.trim_start_matches('*')).is_some_and(|(word, after)| {
            word == "and" || ends_input(word) || after.trim_start_matches(' ').starts_with('=')
        })
    };
    let (mut depth, mut quote, mut after_backslash) = (0_usize, None, false);
    for (offset, symbol) in text.char_indices() {
        match symbol {
            _ if quote == Some(symbol) && !after_backslash => quote = None,
            '\n' | '\r' if depth == 0 => return offset,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(symbol),
            '[' | '{' => depth += 1,
            ']' | '}' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            ',' | '，' | ']' | '}' | '<' => return offset,
            ' ' | '\u{a0}' if starts_next(&text[offset + symbol.len_utf8()..]) => return offset,
            _ => {}
        }
        after_backslash = symbol == '\\' && !after_backslash;
    }
    text.len()
}
