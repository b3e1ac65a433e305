//! Leaves out the Markdown that was pasted around an input, and tells the user.

use grid_core::text::{Excerpt, ParseError, unwrap_markdown};

use crate::settings::Settings;

pub(crate) const ADVICE: &str = "the setting markdown=keep reads the file as it is";

/// The input inside the Markdown, or `None` if the puzzle gets all of `text`.
pub fn without_markdown<'a>(
    text: &'a str,
    settings: &Settings,
) -> Result<Option<Excerpt<'a>>, ParseError> {
    if settings.keeps_markdown() {
        return Ok(None);
    }
    Ok(Some(unwrap_markdown(text)?).filter(|excerpt| excerpt.text() != text))
}

/// Says which part of `text` is missing from its `excerpt`.
pub(crate) fn left_out(text: &str, excerpt: &Excerpt) -> String {
    let (before, kept) = (excerpt.lines_before(), excerpt.text().lines().count());
    match kept {
        _ if kept == text.lines().count() => "left out the Markdown marks on each line".into(),
        0 => "left out every line as Markdown".into(),
        1 => format!("left out all but line {} as Markdown", before + 1),
        _ => format!("left out all but lines {} to {} as Markdown", before + 1, before + kept),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_note_names_the_lines_that_are_read() {
        let note = |text| {
            let excerpt = without_markdown(text, &Settings::default()).unwrap();
            excerpt.map(|excerpt| left_out(text, &excerpt))
        };
        assert_eq!(note("12\n34"), None);
        assert!(note("Like this:\n```\n12\n\n34\n```\n").unwrap().contains("but lines 3 to 5 "));
        assert!(note("12\n```").unwrap().contains("but line 1 "));
        assert!(note("```\n```").unwrap().contains("every line"));
        assert!(note("> 12\n> 34").unwrap().contains("marks on each line"));
    }
}
