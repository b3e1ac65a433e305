//! Inputs with blank lines between their parts.

use super::error::ParseError;
use super::lines::trimmed_lines;

/// A part of an input that remembers its place in the whole.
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
    let mut lines = trimmed_lines(text);
    std::iter::from_fn(move || {
        let first = lines.find(|line| !line.is_empty())?;
        let last = lines.by_ref().take_while(|line| !line.is_empty()).last().unwrap_or(first);
        let (start, end) = (offset(text, first), offset(text, last) + last.len());
        // The first line keeps its indentation, like the others.
        let start = text[..start].trim_end_matches([' ', '\t']).len();
        Some(Section::new(text, &text[start..end]))
    })
}

/// The first `N - 1` [`sections`], and then all the rest as one. Fails if there are fewer than `N`.
///
/// ```
/// use grid_core::text;
///
/// let [moves, map] = text::split_sections("<>\n\n#.\n.#\n")?;
/// assert_eq!((moves.text(), map.read(text::picture)?.population()), ("<>", 2));
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn split_sections<const N: usize>(text: &str) -> Result<[Section<'_>; N], ParseError> {
    const { assert!(N > 0, "an input has at least one section") };
    let (mut found, mut earlier) = ([Section::new(text, text); N], sections(text));
    let missing =
        || ParseError::expected(text, &text[text.len()..], "a blank line and another section");
    let mut end = 0;
    for section in &mut found[..N - 1] {
        *section = earlier.next().ok_or_else(missing)?;
        end = offset(text, section.text) + section.text.len();
    }
    let start = text.len() - text[end..].trim_start().len();
    if start == text.len() {
        return Err(missing());
    }
    found[N - 1].text = text[text[..start].trim_end_matches([' ', '\t']).len()..].trim_end();
    Ok(found)
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::picture;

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
