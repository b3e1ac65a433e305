//! Answers as insta snapshots.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use insta::Snapshot;
use itertools::Itertools;

use crate::cases::shown;

/// What insta writes for the test in `inputs/`; a test there holds the two together.
const HEADER: &str = "---\nsource: xtask/../inputs/snapshots.rs\n---\n";

/// The answer to each part, if it has one. Displays as a snapshot's text.
#[derive(Default)]
pub struct Answers(pub [Option<String>; 2]);

impl Answers {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = (1..).zip(&self.0).filter_map(|(part, text)| Some(entry(part, text.as_ref()?)));
        write!(f, "{}", parts.format("\n"))
    }
}

/// One part's lines. They end in no space, because editors and insta would trim it.
pub fn entry(part: u8, answer: &str) -> String {
    let answer = answer.trim_end();
    let text = match answer.contains('\n') {
        true => format!("part{part}:\n  {}", answer.replace('\n', "\n  ")),
        false => format!("part{part}: {answer}"),
    };
    text.lines().map(str::trim_end).join("\n")
}

/// Whether the snapshot text `recorded` has an answer to `part`.
pub fn has_part(recorded: &str, part: u8) -> bool {
    recorded.lines().any(|line| line.starts_with(&format!("part{part}:")))
}

/// The text of the snapshot at `path`, if there is one.
pub fn read(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let snapshot = Snapshot::from_file(path).map_err(|why| anyhow!("{why}"));
    let text =
        snapshot.and_then(|snapshot| Ok(snapshot.as_text().context("it is binary")?.to_string()));
    text.map(Some).with_context(|| format!("cannot read {}", shown(path)))
}

pub fn write(path: &Path, answers: &Answers) -> Result<()> {
    grid_shell::write_atomically(path, |out| Ok(writeln!(out, "{HEADER}{answers}")?))
}

/// Removes the proposal that a failed insta test left, which `cargo insta review` would offer.
pub fn discard_proposal(path: &Path) -> Result<()> {
    let proposal = path.with_extension("snap.new");
    if proposal.exists() {
        std::fs::remove_file(&proposal)
            .with_context(|| format!("cannot remove {}", shown(&proposal)))?;
    }
    Ok(())
}
