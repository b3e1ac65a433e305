//! The table of times on a repository's front page.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use grid_cases::{Inputs, shown};
use grid_shell::{check_writable, complain, write_atomically};

use super::markdown::{self, Line};

const START: &str = "<!-- times -->";
const END: &str = "<!-- /times -->";

/// The page's text around the table, with the markers, and the puzzles' lines between them.
struct Page {
    path: PathBuf,
    before: String,
    lines: Vec<Line>,
    after: String,
}

/// Fails now, before all the timing, if [`update`] would.
pub fn check() -> Result<()> {
    check_writable(&Page::find()?.path)
}

/// Puts the `measured` lines in the table, and leaves every byte outside the markers as it is.
/// A line replaces only one for the same input, unless its puzzle is among those with `real` times.
pub fn update(measured: Vec<Line>, real: &[&str]) -> Result<()> {
    let Page { path, before, mut lines, after } = Page::find()?;
    let mut updated = Vec::new();
    for new in measured {
        let (puzzle, input) = (new.puzzle.clone(), &new.input);
        match lines.iter_mut().find(|old| old.puzzle == puzzle) {
            Some(old) if old.input != new.input && !real.contains(&&*puzzle) => {
                let why = format!("which is for {}, and not for {input}", old.input);
                complain(format!("kept the row of {puzzle}, {why}"));
                continue;
            }
            Some(old) => *old = new,
            None => lines.insert(lines.partition_point(|old| old.puzzle < puzzle), new),
        }
        updated.push(puzzle);
    }
    if updated.is_empty() {
        complain(format!("{} is unchanged", shown(&path)));
        return Ok(());
    }
    let line_end = if before.ends_with("\r\n") { "\r\n" } else { "\n" };
    let table = format!("\n{}\n\n", markdown::table(&lines)).replace('\n', line_end);
    write_atomically(&path, |out| Ok(write!(out, "{before}{table}{after}")?))?;
    complain(format!("wrote the times of {} to {}", updated.join(", "), shown(&path)));
    Ok(())
}

impl Page {
    fn find() -> Result<Self> {
        let path = Inputs::folder()?.with_file_name("README.md");
        Self::read(&path).with_context(|| format!("cannot put the times in {}", shown(&path)))
    }

    fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let all = Vec::from_iter(text.split_inclusive('\n'));
        // A marker counts only on a line of its own, so a sentence may mention it.
        let places = |marker: &str| {
            let is_marker =
                |&index: &usize| all[index].trim_start_matches('\u{feff}').trim() == marker;
            Vec::from_iter((0..all.len()).filter(is_marker))
        };
        let (start, end) = match (&places(START)[..], &places(END)[..]) {
            (&[start], &[end]) if start < end => (start, end),
            _ => bail!("it needs one line `{START}`, and below that one line `{END}`"),
        };
        let lines = (start..end).filter(|&index| Line::is_one(all[index])).map(|index| {
            let fault =
                "expected a row of six or seven cells that ends in a time; mend it or delete it";
            Line::parse(all[index]).with_context(|| format!("line {}: {fault}", index + 1))
        });
        let lines = lines.collect::<Result<_>>()?;
        Ok(Self {
            path: path.into(),
            before: all[..=start].concat(),
            lines,
            after: all[end..].concat(),
        })
    }
}
