//! Splits an input into sections, which are its parts between blank lines.

use super::error::ParseError;
use super::lines::{all_lines, offset, trimmed_lines};

/// A slice of an input. It keeps the whole input too, so that errors name the line in the file.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    whole: &'a str,
    text: &'a str,
}

impl<'a> Section<'a> {
    /// Any slice of `whole`, such as the rest of a line after its label.
    pub fn new(whole: &'a str, text: &'a str) -> Self {
        Self { whole, text }
    }

    /// The section's text. It is a slice of the whole, so [`ParseError::at`] can place it.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Reads the section with any reader, and gives a fault its place in the whole input.
    pub fn read<T>(
        self,
        reader: impl FnOnce(&'a str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        reader(self.text).map_err(|fault| fault.after(ParseError::at(self.whole, self.text, "")))
    }
}

/// The runs of lines that are not blank.
///
/// ```
/// use grid_core::text;
///
/// let sum = |elf: text::Section| elf.read(|elf| text::lines(elf, str::parse::<u32>));
/// let elves: Vec<_> = text::sections("1\n2\n \r\n\n4\nx\n").map(sum).collect();
/// assert_eq!(elves[0], Ok(vec![1, 2]));
/// assert_eq!(elves[1].as_ref().unwrap_err().line(), 6);
/// ```
pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = Some(rest.trim_start()).filter(|start| !start.is_empty())?;
        let blank = all_lines(start).find(|line| line.trim_start().is_empty());
        let section;
        (section, rest) = start.split_at(blank.map_or(start.len(), |line| offset(start, line)));
        Some(indented(text, section.trim_end()))
    })
}

/// The section for a trimmed `part` of `whole`. Its first line keeps its indentation, like the rest.
fn indented<'a>(whole: &'a str, part: &str) -> Section<'a> {
    let start = offset(whole, part);
    let indentation = whole[..start].trim_end_matches([' ', '\t']).len();
    Section::new(whole, &whole[indentation..start + part.len()])
}

/// The first `N - 1` [`sections`], and then all the rest as one.
///
/// Blank lines are easily lost in pasting. A text without any is split where its lines change in
/// form, if that happens exactly `N - 1` times. Otherwise too few sections are an error. The form of
/// a line with digits is its punctuation and whether it has letters, and of any other, its length.
///
/// ```
/// use grid_core::text;
///
/// let [moves, map] = text::split_sections("<>\n\n#.\n.#\n")?;
/// assert_eq!((moves.text(), map.read(text::picture)?.population()), ("<>", 2));
///
/// let [rules, lists] = text::split_sections("4|17\n17|9\n4,17,9\n")?;
/// assert_eq!((rules.text(), lists.text()), ("4|17\n17|9", "4,17,9"));
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn split_sections<const N: usize>(text: &str) -> Result<[Section<'_>; N], ParseError> {
    const { assert!(N > 0, "an input has at least one section") };
    let mut found = [Section::new(text, text); N];
    if split_at_blank_lines(text, &mut found).or_else(|| split_by_form(text, &mut found)).is_none()
    {
        let end = &text[text.len()..];
        return Err(ParseError::expected(text, end, "a blank line and another section"));
    }
    Ok(found)
}

fn split_at_blank_lines<'a>(text: &'a str, found: &mut [Section<'a>]) -> Option<()> {
    let (last, earlier) = found.split_last_mut()?;
    let (mut sections, mut end) = (sections(text), 0);
    for section in earlier {
        *section = sections.next()?;
        end = offset(text, section.text) + section.text.len();
    }
    *last = indented(text, Some(text[end..].trim()).filter(|rest| !rest.is_empty())?);
    Some(())
}

fn split_by_form<'a>(text: &'a str, found: &mut [Section<'a>]) -> Option<()> {
    let mut lines = trimmed_lines(text).map(|line| (line, Form::of(line))).peekable();
    for section in found {
        let (first, form) = lines.next().filter(|(line, _)| !line.is_empty())?;
        let mut last = first;
        while let Some((line, _)) = lines.next_if(|(_, next)| *next == form) {
            last = line;
        }
        *section = indented(text, &text[offset(text, first)..offset(text, last) + last.len()]);
    }
    lines.next().is_none().then_some(())
}

/// The rough shape of a line. Where a blank line is missing, a change of shape marks a new section.
#[derive(PartialEq)]
enum Form {
    /// A line with digits. It has a bit for each mark of ASCII punctuation, and `a`'s for any letter.
    Record(u128),
    /// A line without digits, such as a row of a map, and its length.
    Row(usize),
}

impl Form {
    fn of(line: &str) -> Self {
        if !line.contains(|symbol: char| symbol.is_ascii_digit()) {
            return Self::Row(line.chars().count());
        }
        let mark = |byte: u8| match byte {
            // Only some numbers have a sign.
            b'-' | b'+' => 0,
            _ if byte.is_ascii_alphabetic() => 1 << b'a',
            _ if byte.is_ascii_punctuation() => 1 << byte,
            _ => 0,
        };
        Self::Record(line.bytes().fold(0, |marks, byte| marks | mark(byte)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::text::picture;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn sections_are_the_runs_of_lines(text in "([ab]{0,40}[ é\u{a0}]?(\n|\r\n|\r|\r\r\n){1,2}){0,9}") {
            let lines: Vec<_> = trimmed_lines(&text).collect();
            let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
            let found = sections(&text).map(|section| trimmed_lines(section.text).collect());
            prop_assert_eq!(found.collect::<Vec<Vec<_>>>(), runs.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_lost_blank_line_is_found_where_the_form_changes() {
        let inputs = [
            ("3,-4\n10,2", "fold along x=5\nfold along y=10"),
            ("47|53\n97|13", "75,47\n75,47,61"),
            ("#.#.#", "#.\n.."),
            ("  #@\n  .#", "  <^^>"),
        ];
        for (first, second) in inputs {
            let text = format!("{first}\n{second}\n");
            assert_eq!(split_sections(&text).unwrap().map(Section::text), [first, second]);
        }
        for unclear in ["1000\n20", "###\n##\n#", "1,2\nx=1\n3,4"] {
            assert!(split_sections::<2>(unclear).is_err(), "{unclear:?}");
        }
        assert!(split_sections::<3>("##\n\n#").is_err());
    }

    #[test]
    fn a_fault_in_a_later_section_has_its_place_in_the_whole() {
        for ending in ["\n", "\r\n", "\r"] {
            for (rows, place) in [(" #x\n ..", (5, 3)), (" #.\n x.", (6, 2))] {
                let text = format!("\nfirst\n\n\u{a0}\n{rows}\n\n").replace('\n', ending);
                let [_, last] = split_sections(&text).unwrap();
                for section in [last, sections(&text).nth(1).unwrap()] {
                    let fault = section.read(picture).unwrap_err();
                    assert_eq!((fault.line(), fault.column()), place, "{text:?}");
                }
            }
        }
        let text = "state: #.x";
        assert_eq!(Section::new(text, &text[6..]).read(picture).unwrap_err().column(), 10);
    }

    #[test]
    fn a_missing_section_is_named() {
        let fault = split_sections::<2>("a\nb\n\n").unwrap_err();
        assert!(fault.message().contains("another section"), "{fault}");
        assert_eq!(split_sections::<2>(" \n").unwrap_err(), ParseError::empty());
        assert_eq!(sections(" \n").count(), 0);
    }
}
