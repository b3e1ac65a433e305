//! The Markdown that comes along when an example is copied from notes, a chat or a page's source.
//!
//! Puzzle inputs use the same symbols as Markdown does: `>` is an arrow, and `~~~` may be water. So
//! only what cannot be taken for a grid is removed.

use std::borrow::Cow;
use std::iter::successors;

use super::error::ParseError;
use super::lines::{offset, split_line};

/// An input without the Markdown around it, from [`unwrap_markdown`].
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    text: Cow<'a, str>,
    /// The lines that were removed above the text.
    lines_before: usize,
    /// The characters that were removed at the start of each line.
    columns_before: usize,
}

/// Removes the Markdown around a pasted example. Any other text is kept whole.
///
/// That is a code fence with any prose around it, and a `> ` before every line or backticks around
/// every line. A second code block, or data after the first, is an error. The runner calls this for
/// every input, so a puzzle need not.
///
/// ```
/// use grid_core::text;
///
/// let example = text::unwrap_markdown("For example:\n\n```text\n12\n3x\n```\n")?;
/// assert_eq!(example.text(), "12\n3x\n");
///
/// let fault = text::digits(example.text()).unwrap_err();
/// assert_eq!((fault.line(), example.locate(fault).line()), (2, 5));
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn unwrap_markdown(text: &str) -> Result<Excerpt<'_>, ParseError> {
    let mut excerpt = Excerpt { text: text.into(), lines_before: 0, columns_before: 0 };
    if is_quotation(text) {
        excerpt.change_lines(2, |line| line.trim_start().get(2..).unwrap_or_default());
    }
    match fenced(&excerpt.text) {
        Ok(Some((fence, body))) => {
            let indentation = fence.bytes().take_while(|&byte| byte == b' ').count();
            excerpt.lines_before = lines(&excerpt.text[..offset(&excerpt.text, body)]).count();
            excerpt.text = body.to_owned().into();
            excerpt.change_lines(indentation, |line| {
                &line[line.bytes().take(indentation).take_while(|&byte| byte == b' ').count()..]
            });
        }
        Ok(None) if every_line(&excerpt.text, |line| inline_code(line).is_some()) => {
            excerpt.change_lines(1, |line| inline_code(line).unwrap_or_default());
        }
        Ok(None) => {}
        Err(fault) => return Err(excerpt.locate(fault)),
    }
    Ok(excerpt)
}

impl Excerpt<'_> {
    /// The input itself.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of lines that were removed above the input.
    pub fn lines_before(&self) -> usize {
        self.lines_before
    }

    /// Gives a fault in the [`text`](Self::text) its line and column in what was pasted.
    pub fn locate(&self, fault: ParseError) -> ParseError {
        fault.moved(self.lines_before, self.columns_before)
    }

    /// Passes each line through `change`, which removes `columns` characters from its start.
    fn change_lines(&mut self, columns: usize, change: impl Fn(&str) -> &str) {
        self.text = lines(&self.text).flat_map(|line| [change(line), "\n"]).collect();
        self.columns_before += columns;
    }
}

/// Every line as it stands, blank ones included.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let split = |rest| (!str::is_empty(rest)).then(|| split_line(rest));
    successors(split(text), move |&(_, rest)| split(rest)).map(|(line, _)| line)
}

/// Whether there are lines that are not blank, and each passes `test` once it is trimmed.
fn every_line(text: &str, test: impl Fn(&str) -> bool) -> bool {
    !text.trim().is_empty() && lines(text).map(str::trim).all(|line| line.is_empty() || test(line))
}

/// Whether the text is quoted. It might instead be spaced cells with an arrow first in each row,
/// unless it has a digit or two characters in a row.
fn is_quotation(text: &str) -> bool {
    let is_no_cell = |word: &str| word.chars().count() > 1 || word.starts_with(char::is_numeric);
    every_line(text, |line| line == ">" || line.starts_with("> "))
        && text.split_whitespace().any(is_no_cell)
}

/// What stands between the backticks of a line that is one span of code.
fn inline_code(line: &str) -> Option<&str> {
    let code = line.trim().strip_prefix('`')?.strip_suffix('`')?.trim_matches('`');
    (!code.is_empty() && !code.contains('`')).then_some(code)
}

/// The run of marks with which `line` starts, if it is a fence with at most a language after it.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let language = line.trim_start_matches(mark);
    let is_named = |symbol: char| symbol.is_alphanumeric() || "+#-_".contains(symbol);
    Some(&line[..line.len() - language.len()])
        .filter(|marks| marks.len() >= 3 && language.trim_start().chars().all(is_named))
}

/// The opening line and the body of the code block, if the text is one. People often miss the
/// first or the last line when they copy, so one fence of backticks is enough.
fn fenced(text: &str) -> Result<Option<(&str, &str)>, ParseError> {
    let first = lines(text).find(|line| fence(line).is_some() || !is_prose(line));
    let Some((opening, marks)) = first.and_then(|line| Some((line, fence(line)?))) else {
        return Ok(before_last_fence(text).map(|body| ("", body)));
    };
    let rest = split_line(&text[offset(text, opening)..]).1;
    let is_closing = |line: &&str| fence(line) == Some(line.trim()) && line.contains(marks);
    let (body, after) = match lines(rest).find(is_closing) {
        Some(closing) => rest.split_at(offset(rest, closing)),
        None if rest.trim().is_empty() => return Ok(before_last_fence(text).map(|body| ("", body))),
        None => (rest, ""),
    };
    // Tildes must enclose the whole text, and differ in length from the row below them.
    if marks.starts_with('~')
        && (text.trim_start() != text[offset(text, opening)..].trim_start()
            || after.trim() != marks
            || split_line(body).0.trim().chars().count() == opening.trim().chars().count())
    {
        return Ok(None);
    }
    let mut outside = lines(after).skip(1).take_while(|line| !starts_answer(line));
    match outside.find(|line| fence(line).is_some() || !is_prose(line)) {
        None => Ok(Some((opening, body))),
        Some(line) => {
            let message = "this stands after the code block; keep just the input, in one block";
            Err(ParseError::at(text, line, message))
        }
    }
}

/// The text before a closing fence that has no opening one.
fn before_last_fence(text: &str) -> Option<&str> {
    let body = text.trim_end().strip_suffix("```")?;
    (body.ends_with(['\n', '\r']) && !body.contains('`')).then_some(body)
}

/// Whether `line` is blank, a heading, a label or a sentence, and so holds no data.
fn is_prose(line: &str) -> bool {
    let line = line.trim();
    let has_word =
        line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    let is_phrase = line.contains(' ') || line.ends_with([':', '*', '.']);
    line.is_empty() || has_word && is_phrase && !line.trim_end_matches('=').contains('=')
}

/// Whether `line` starts the answer that follows the input in a LeetCode example.
fn starts_answer(line: &str) -> bool {
    let label = line.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
    label.get(.."output".len()).is_some_and(|start| start.eq_ignore_ascii_case("output"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::digits;

    #[test]
    fn markdown_goes_and_faults_keep_their_place() {
        let forms = [
            ("```\n12\n3x\n```", 3, 2),
            ("\n````text \n12\n3x\n ````\n\n", 4, 2),
            ("~~~\n12\n3x\n~~~\n", 3, 2),
            ("## Example 1\n\nA small map:\n```\n12\n3x\n```\nIt has 4 cells.\n", 6, 2),
            ("**Input:**\n```\n12\n3x\n```\n**Output:**\n```\n7\n```\n", 4, 2),
            ("- Input:\n  ```\n  12\n  3x\n  ```\n", 4, 4),
            ("```\n12\n3x\n", 3, 2),
            ("12\n3x\n```\n", 2, 2),
            ("> 12\n> 3x", 2, 4),
            ("> ```\n> 12\n> 3x\n> ```\n>\n", 3, 4),
            ("`12`  \n`3x`\n", 2, 3),
        ];
        for (form, line, column) in forms {
            for ending in ["\n", "\r\n", "\r"] {
                let form = form.replace('\n', ending);
                let excerpt = unwrap_markdown(&form).unwrap();
                assert_eq!(excerpt.text(), "12\n3x\n", "{form:?}");
                let fault = excerpt.locate(digits(excerpt.text()).unwrap_err());
                assert_eq!((fault.line(), fault.column()), (line, column), "{form:?}");
            }
        }
    }

    #[test]
    fn blank_lines_and_indentation_inside_are_kept() {
        for form in ["```\n  a\n\nbc\n```", ">   a\n>\n> bc"] {
            assert_eq!(unwrap_markdown(form).unwrap().text(), "  a\n\nbc\n", "{form:?}");
        }
    }

    #[test]
    fn inputs_that_only_resemble_markdown_are_kept_whole() {
        let inputs = [
            "",
            ">>v\n>.>\n",
            "> . v\n> > .\n",
            "~~~\n~#~\n~~~\n",
            "~~~S\n~#~~\n~~~",
            "~~~\n.#.\n~~~\n\n<>\n",
            "a`b\n`c`\n",
            "12\n```\n34\n```\n",
            "x = 3, y = 1, rule = HighLife\n```\n3o!\n```",
        ];
        for input in inputs {
            assert_eq!(unwrap_markdown(input).unwrap().text(), input);
        }
    }

    #[test]
    fn data_after_the_block_is_never_dropped() {
        for after in ["34", "\nAnd the folds:\n```\nx=1\n```", "fold along x=1"] {
            let fault = unwrap_markdown(&format!("```\n12\n```\n{after}")).unwrap_err();
            assert!(fault.line() >= 4 && fault.message().contains("code block"), "{fault}");
        }
    }
}
