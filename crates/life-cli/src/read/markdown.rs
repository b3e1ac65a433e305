//! A pattern that was copied with the Markdown around it.

use anyhow::Result;
use grid_core::text;

/// The opening fence, after any prose, is looked for in this many bytes.
const LOOK_AHEAD: usize = 1 << 16;

/// Whether the text that starts with `head` is wrapped in Markdown.
pub fn starts(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&head[..head.len().min(LOOK_AHEAD)]);
    !text::unwrap_markdown(&head).is_ok_and(|excerpt| excerpt.text() == head)
}

/// The pattern alone. Blank lines stand in for those above it, so each line keeps its number.
pub fn unwrapped(whole: &str) -> Result<String> {
    let excerpt = text::unwrap_markdown(whole)?;
    Ok("\n".repeat(excerpt.lines_before()) + excerpt.text())
}
