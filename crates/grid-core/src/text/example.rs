//! What stands around the matrix in a LeetCode example: labels, other arguments and Markdown.

use super::error::ParseError;

/// The labels after which an example has no more input.
const ANSWER_LABELS: [&str; 3] = ["output", "explanation", "constraints"];

/// A pasted example, such as `**Input:** k = 2, grid = [[1,0],[0,1]]`.
#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    text: &'a str,
    /// The text from the matrix on, or from where one was expected.
    matrix: &'a str,
    /// Whether lines may start with Markdown's `>`.
    is_quoted: bool,
}

impl<'a> Example<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut rest = skip_markup(text);
        while let Some((name, after)) = split_name(rest)
            && !is_answer_label(name)
        {
            rest = match skip_markup(after).strip_prefix('=').map(skip_emphasis) {
                Some(value) if rows_start(value).is_none() => skip_value(value),
                Some(value) => value,
                None if name.eq_ignore_ascii_case("example") => {
                    after.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit())
                }
                None => after,
            };
            rest = skip_markup(rest);
        }
        let before = &text[..text.len() - rest.len()];
        let is_quoted = before.split(['\n', '\r']).any(|line| line.trim_start().starts_with('>'));
        Self { text, matrix: rest, is_quoted }
    }

    pub fn matrix(&self) -> &'a str {
        self.matrix
    }

    /// Whether the brackets are written `\[` and `\]`, as Markdown converters do.
    pub fn is_escaped(&self) -> bool {
        self.matrix.starts_with('\\')
    }

    /// Skips what may stand between the tokens of the matrix.
    #[inline]
    pub fn skip_layout(&self, rest: &'a str) -> &'a str {
        let mut token = rest.trim_start();
        while self.is_quoted
            && token.starts_with('>')
            && rest[..rest.len() - token.len()].ends_with(['\n', '\r'])
        {
            token = token[1..].trim_start();
        }
        if self.is_escaped() { token.strip_prefix('\\').unwrap_or(token) } else { token }
    }

    /// Checks that `rest`, which follows the matrix, has only other arguments and the answer.
    pub fn check_rest(&self, mut rest: &str) -> Result<(), ParseError> {
        loop {
            rest = skip_markup(rest);
            let named = split_name(rest);
            if rest.is_empty() || named.is_some_and(|(name, _)| is_answer_label(name)) {
                return Ok(());
            }
            let value = named.and_then(|(_, after)| skip_markup(after).strip_prefix('='));
            let Some(value) = value.map(skip_emphasis) else {
                return Err(ParseError::expected(self.text, rest, "the end of the input"));
            };
            // Beside an array of arrays, an array of strings is a list of words.
            if rows_start(value).is_some_and(|start| {
                start == '[' || start != ']' && rows_start(self.matrix) != Some('[')
            }) {
                let message = "this is a second matrix; keep just one";
                return Err(ParseError::at(self.text, value, message));
            }
            rest = skip_value(value);
        }
    }
}

fn is_answer_label(name: &str) -> bool {
    ANSWER_LABELS.iter().any(|label| name.trim_end_matches('_').eq_ignore_ascii_case(label))
}

/// The label or name with which `text` starts, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_');
    text.starts_with(char::is_alphabetic).then(|| text.split_at(text.len() - rest.len()))
}

/// If `value` could be a matrix, the character after its first bracket: `[`, a quote or `]`.
fn rows_start(value: &str) -> Option<char> {
    let is_layout = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\\' | '>');
    let inside = value.trim_start_matches(is_layout).strip_prefix('[')?;
    inside.trim_start_matches(is_layout).chars().next().filter(|start| "[\"']".contains(*start))
}

fn skip_emphasis(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol.is_whitespace() || "*_`".contains(symbol))
}

/// Skips white space, punctuation, Markdown's marks and images, and HTML tags.
fn skip_markup(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "*_`#>-:,;.".contains(c));
        let end = match text.as_bytes() {
            [b'!', b'[', ..] => ')',
            [b'<', b'/' | b'a'..=b'z', ..] => '>',
            _ => return text,
        };
        let Some((_, rest)) = text.split_once(end) else { return text };
        text = rest;
    }
}

/// Skips an argument's value, up to a comma or the end of a line outside its brackets and quotes.
fn skip_value(value: &str) -> &str {
    let (mut depth, mut quote, mut after_backslash) = (0_usize, None, false);
    for (offset, symbol) in value.char_indices() {
        match symbol {
            _ if quote == Some(symbol) && !after_backslash => quote = None,
            '\n' | '\r' if depth == 0 => return &value[offset..],
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(symbol),
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => return &value[offset..],
            _ => {}
        }
        after_backslash = symbol == '\\' && !after_backslash;
    }
    &value[value.len()..]
}
