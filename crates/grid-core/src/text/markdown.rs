//! The Markdown that comes along when an example is copied from notes, a chat or a page's source.
//!
//! Puzzle inputs use the same symbols as Markdown does: `>` is an arrow, and `~~~` may be water. So
//! only what cannot be taken for a grid is removed.

use std::borrow::Cow;

use super::error::ParseError;
use super::lines::{all_lines, offset, split_line};
use super::prose::{first_data, is_wordy};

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
/// every line. Prose is headings, labels, sentences that have a capital and a stop, and all from an
/// `Output:` or `Answer:` after the block. Any other line may be data, and is never dropped: beside a
/// code block it is an error, as is a second block. The runner calls this, so a puzzle need not.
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
            excerpt.lines_before = all_lines(&excerpt.text[..offset(&excerpt.text, body)]).count();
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
        self.text = all_lines(&self.text).flat_map(|line| [change(line), "\n"]).collect();
        self.columns_before += columns;
    }
}

/// Whether there are lines that are not blank, and each passes `test` once it is trimmed.
fn every_line(text: &str, test: impl Fn(&str) -> bool) -> bool {
    !text.trim().is_empty()
        && all_lines(text).map(str::trim).all(|line| line.is_empty() || test(line))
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

/// The run of marks with which `line` starts, if it is a fence. A language and options may follow.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let is_info = !info.trim_start().starts_with(|c: char| !c.is_alphanumeric() && c != '{');
    Some(&line[..line.len() - info.len()])
        .filter(|marks| marks.len() >= 3 && is_info && !info.contains(mark))
}

/// The opening line and the body of the code block, if the text is one. People often miss the
/// first or the last line when they copy, so one fence of backticks is enough.
fn fenced(text: &str) -> Result<Option<(&str, &str)>, ParseError> {
    let mut fences = all_lines(text).filter_map(|line| Some((line, fence(line)?)));
    // Beside a fence of backticks, tildes are data.
    let mark = if text.contains("```") { '`' } else { '~' };
    let Some((opening, marks)) = fences.find(|it| it.1.starts_with(mark)) else { return Ok(None) };
    let (before, rest) = text.split_at(offset(text, opening));
    let (rest, is_bare) = (split_line(rest).1, opening.trim() == marks);
    let closing = fences.find(|&(line, own)| line.trim() == own && own.contains(marks));
    let (body, after) = closing.map_or((rest, ""), |(line, _)| rest.split_at(offset(rest, line)));
    let refuse = |line, place| {
        let message =
            format!("this stands {place} the code block; keep just the input, in one block");
        Err(ParseError::at(text, line, message))
    };
    if marks.starts_with('~') && !(before.trim().is_empty() && after.trim() == marks)
        || is_row_of(opening, body)
    {
        return Ok(None);
    }
    // A lone fence with only prose after it is the closing one, unless a colon has announced it.
    if closing.is_none()
        && is_bare
        && !before.trim().is_empty()
        && first_data(rest, false).is_none()
    {
        match (first_data(before, true), rest.trim().is_empty()) {
            (Some(_), _) | (_, true) => return Ok((!before.contains('`')).then_some(("", before))),
            _ if before.trim_end().trim_end_matches('*').ends_with(':') => {}
            _ => return refuse(rest.trim_start(), "inside or after"),
        }
    }
    // After a line that is plainly data, the marks are taken for data as well.
    if !all_lines(before).all(is_wordy) {
        return Ok(None);
    }
    let after = split_line(after).1;
    let answer = all_lines(after).find(|line| starts_answer(line));
    let after = answer.map_or(after, |answer| &after[..offset(after, answer)]);
    let stray = all_lines(after).find(|line| fence(line).is_some()).or(first_data(after, false));
    match (first_data(before, true), stray) {
        (Some(line), _) => refuse(line, "before"),
        (_, Some(line)) => refuse(line, "after"),
        _ => Ok(Some((opening, body))),
    }
}

/// Whether the tildes of `opening` could be the top row of a grid or a drawing with these `rows`.
fn is_row_of(opening: &str, rows: &str) -> bool {
    let width = |line: &str| line.trim().chars().count();
    // A drawing's rows may have lost their last spaces.
    let is_drawing = all_lines(rows).all(|row| row.trim_end().chars().count() <= opening.len())
        && all_lines(rows).any(|row| row.contains(' ') || width(row) == width(opening));
    let is_grid = width(split_line(rows).0) == width(opening);
    opening.contains("~~~") && (is_grid || is_drawing && opening.trim_end().ends_with('~'))
}

/// Whether `line` is the label of the answer that follows the input, as in a LeetCode example.
fn starts_answer(line: &str) -> bool {
    let label = line.split(':').next().unwrap_or(line).trim_matches(|c: char| !c.is_alphabetic());
    let is_labelled = line.contains(':') || !line.contains(char::is_numeric);
    is_labelled && ["output", "answer"].iter().any(|known| label.eq_ignore_ascii_case(known))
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
            ("```text,ignore\n12\n3x\n```\n", 3, 2),
            ("``` text title=\"a b\"\n12\n3x\n```\nAnswer: 40\n", 3, 2),
            ("~~~{.text}\n12\n3x\n~~~\n", 3, 2),
            ("12\n3x\n```\nIt has 4 cells.\n", 2, 2),
            ("Example 1\nhere's mine:\n```\n12\n3x\n```\nThanks!\nThe sum is `7`.", 5, 2),
            ("The map has 2 rows, and\nlooks like this (roughly):\n```\n12\n3x\n```", 5, 2),
            ("Day 4\nTest case 2\n```\n12\n3x\n```\nTrees are marked #.\nThe list is [1,2].", 5, 2),
            ("Here is the map\n```\n12\n3x\n```", 4, 2),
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
            "~~~~~\n  #  \n~~~~~\n",
            "~~~~~\n  #\n #\n~~~~~\n",
            "~~~~\n#\n####\n~~~~\n",
            "a`b\n`c`\n",
            "12\n```\n34\n```\n",
            "x = 3, y = 1, rule = HighLife\n```\n3o!\n```",
        ];
        for input in inputs {
            assert_eq!(unwrap_markdown(input).unwrap().text(), input);
        }
    }

    const DATA: [&str; 14] = [
        "move 1 from 2 to 1",
        "seeds: 79 14",
        "initial state: #..#.",
        "State: ##..",
        "Time: 7 15 30",
        "Register A: 729",
        "turn off the lamp",
        "light red bags contain 1 white bag.",
        "output 3",
        "Time: 7 15 30\nmap:",
        "Example: 3 4 5",
        "XMAS SAMX",
        "Tristram, Arbre, Faerun",
        "move 1 from 2 to 1\nand then:",
    ];

    #[test]
    fn data_beside_the_block_is_refused_with_its_line() {
        for data in DATA.into_iter().chain(["34", "```\nx=1\n```", "fold along x=1", "Turn it off"])
        {
            let fault = unwrap_markdown(&format!("```\n12\n```\nAnd so:\n{data}")).unwrap_err();
            assert!(
                fault.line() == 5 && fault.message().contains("after the code block"),
                "{data}"
            );
        }
        for data in DATA {
            let fault = unwrap_markdown(&format!("Given:\n{data}\n\n```\n12\n```")).unwrap_err();
            assert!(
                fault.line() == 2 && fault.message().contains("before the code block"),
                "{data}"
            );
        }
    }

    #[test]
    fn a_lone_fence_keeps_the_side_that_has_the_data() {
        for data in DATA {
            for form in [format!("{data}\n```\nThat is all.\n"), format!("Like this.\n```\n{data}")]
            {
                assert_eq!(unwrap_markdown(&form).unwrap().text().trim_end(), data);
            }
        }
        let steps = "Step C comes before step A.\n";
        assert_eq!(unwrap_markdown(&format!("Like this:\n```\n{steps}")).unwrap().text(), steps);
        assert!(unwrap_markdown(&format!("{steps}```\nThat is all.")).is_err());
        assert!(unwrap_markdown(&format!("Day 7\n```\n{steps}")).is_err());
        assert!(unwrap_markdown("```\n12\n```\n## Rules\nred bags hold 1 bag.").is_err());
        assert_eq!(unwrap_markdown("..#\n~~~\n```\n").unwrap().text(), "..#\n~~~\n");
        assert!(unwrap_markdown("move 1 to 2\n```\nmove 2 to 1").is_err());
    }
}
