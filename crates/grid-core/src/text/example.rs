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
        let input = self.lines_with(INPUT).find(|(_, after)| starts_arguments(after));
        let output =
            || self.lines_with(OUTPUT).skip(1).find(|(_, after)| is_bare_value(skip_markup(after)));
        match input.or_else(output) {
            Some((line, _)) if self.has_begun => {
                Err(ParseError::at(self.text, line, SECOND_EXAMPLE))
            }
            _ if self.rest.is_empty() || self.is_at_label() => Ok(()),
            _ if self.has_begun => {
                Err(ParseError::expected(self.text, self.rest, "the end of the input"))
            }
            _ => Err(ParseError::expected(self.text, self.rest, "`Input:` or an argument")),
        }
    }

    /// After the last argument, gives the text of the answer that the example states.
    pub fn output(&mut self) -> Option<&'a str> {
        let (_, after) = self.lines_with(EXPECTED).chain(self.lines_with(OUTPUT)).next()?;
        let after = after_label(skip_markup(after), OUTPUT).unwrap_or(after);
        let is_example = self.has_begun && self.is_at_label();
        self.rest = skip_markup(skip_markup(after).trim_start_matches('='));
        (is_example && !self.is_at_label()).then(|| self.skip_value()).filter(|it| !it.is_empty())
    }

    fn is_at_label(&self) -> bool {
        split_word(self.rest).is_some_and(|(word, _)| ends_input(word) || is_among(word, EXPECTED))
    }

    /// Each line from here on that starts with one of `labels`, and all the text after that label.
    fn lines_with(&self, labels: &[&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
        let text = self.text;
        all_lines(self.rest).filter_map(move |line| {
            Some((
                line.trim_start(),
                &text[offset(text, after_label(skip_markup(line), labels)?)..],
            ))
        })
    }
}

const SECOND_EXAMPLE: &str =
    "this starts a second example; give each a file of its own, such as example2.txt";

/// Fails if `text` is an example with a matrix, so that no grid is made of its punctuation.
pub(super) fn refuse_example(text: &str) -> Result<(), ParseError> {
    let (_, values) = Example::new(text).lines_with(INPUT).next().unwrap_or_default();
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
    inside.trim_start_matches(is_layout).chars().next().filter(|start| "[{\"']".contains(*start))
}

fn is_among(word: &str, labels: &[&str]) -> bool {
    labels.iter().any(|label| word.trim_end_matches('_').eq_ignore_ascii_case(label))
}

fn ends_input(word: &str) -> bool {
    is_among(word, OUTPUT) || is_among(word, REMARKS)
}

/// An explanation may have the label `Input` too, but then with words or a picture after it.
fn starts_arguments(after: &str) -> bool {
    let text = skip_markup(after);
    let is_label = after[..offset(after, text)].contains([':', '：', '\n', '\r']);
    is_label
        && (text.starts_with(['[', '{', '"'])
            || split_word(text).is_some_and(|it| skip_markup(it.1).starts_with('=')))
}

/// What follows one of `labels` at the start of `line`. In lower case it needs a colon, since it
/// may also be a name in some puzzle's data.
fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (word, after) = split_word(line).filter(|(word, _)| is_among(word, labels))?;
    (!word.starts_with(char::is_lowercase) || after.starts_with(':')).then_some(after)
}

/// The label or name with which `text` starts, and what follows it.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_');
    text.starts_with(char::is_alphabetic).then(|| text.split_at(text.len() - rest.len()))
}

/// Whether `text` starts with a list, a string, or a number or constant that stands alone. Digits
/// after a 0 are a row of a grid, and no number.
fn is_bare_value(text: &str) -> bool {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "-.".contains(it));
    let is_scalar = match text.as_bytes() {
        [b'0', b'0'..=b'9', ..] => false,
        [b'0'..=b'9' | b'-', ..] => text[..offset(text, rest)].parse::<f64>().is_ok(),
        _ => ["true", "false", "null"].contains(&&text[..offset(text, rest)]),
    };
    let next = rest.trim_start_matches([' ', '\t', '`']).chars().next();
    is_scalar && next.is_none_or(|next| is_break(next) || next == ',')
        || text.strip_prefix('\\').unwrap_or(text).starts_with(['[', '{', '"', '\''])
}

fn skip_emphasis(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol.is_whitespace() || "*_`".contains(symbol))
}

/// Skips white space, punctuation, Markdown's marks and images, and HTML tags.
fn skip_markup(mut text: &str) -> &str {
    loop {
        text =
            text.trim_start_matches(|c: char| c.is_whitespace() || "*_`#>:,;：，；。".contains(c));
        let end = match text.as_bytes() {
            [b'!', b'[', ..] => ')',
            [b'<', b'/' | b'a'..=b'z', ..] => '>',
            [b'-' | b'.', b'0'..=b'9', ..] => return text,
            [mark @ (b'-' | b'.'), ..] => char::from(*mark),
            _ => return text,
        };
        let Some((_, rest)) = text.split_once(end) else { return text };
        text = rest;
    }
}

/// The length of the value with which `text` starts. Outside its brackets and quotes, it ends at a
/// comma, the end of the line, a tag, a remark in parentheses, or the next name or label.
fn value_length(text: &str) -> usize {
    let starts_next = |rest: &str| {
        rest.starts_with('(')
            || split_word(rest.trim_start_matches('*')).is_some_and(|(word, after)| {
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
            ',' | '，' | ']' | '}' => return offset,
            '<' if text[offset..].starts_with("</") || text[offset..].starts_with("<br") => {
                return offset;
            }
            ' ' | '\u{a0}' if starts_next(&text[offset + symbol.len_utf8()..]) => return offset,
            _ => {}
        }
        after_backslash = symbol == '\\' && !after_backslash;
    }
    text.len()
}
