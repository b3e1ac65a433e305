//! The table of times on a repository's front page.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use grid_cases::{Inputs, shown};
use grid_shell::{check_writable, complain, write_atomically};

const START: &str = "<!-- times -->";
const END: &str = "<!-- /times -->";

/// Fails now, before all the timing, if [`write()`] would.
pub fn check() -> Result<()> {
    check_writable(&with_table("")?.0)
}

/// Puts `table` between the markers, and leaves every other byte as it is.
pub fn write(table: &str) -> Result<()> {
    let (path, text) = with_table(table)?;
    write_atomically(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
    complain(format!("wrote the times to {}", shown(&path)));
    Ok(())
}

fn with_table(table: &str) -> Result<(PathBuf, String)> {
    let path = Inputs::folder()?.with_file_name("README.md");
    let text = fs::read_to_string(&path).map_err(Into::into).and_then(|old| replace(&old, table));
    let text = text.with_context(|| format!("cannot put the times in {}", shown(&path)))?;
    Ok((path, text))
}

fn replace(text: &str, table: &str) -> Result<String> {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    // A marker counts only on a line of its own, so a sentence may mention it.
    let places = |marker: &str| {
        let is_marker =
            |&index: &usize| lines[index].trim_start_matches('\u{feff}').trim() == marker;
        Vec::from_iter((0..lines.len()).filter(is_marker))
    };
    match (&places(START)[..], &places(END)[..]) {
        (&[start], &[end]) if start < end => {
            let line_end = if lines[start].ends_with("\r\n") { "\r\n" } else { "\n" };
            let table = format!("\n{table}\n\n").replace('\n', line_end);
            Ok(lines[..=start].concat() + &table + &lines[end..].concat())
        }
        _ => bail!("it needs one line `{START}`, and below that one line `{END}`"),
    }
}
