//! Saves the user's own input for a day.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grid_shell::{complain, shown};
use tempfile::NamedTempFile;

use super::day::Day;

impl Day {
    /// Downloads the input to `private.txt` in `folder`, and fails if that file exists.
    pub fn save_input(&self, folder: &Path) -> Result<()> {
        let path = folder.join("private.txt");
        let cannot_write = || format!("cannot write {}", shown(&path));
        fs::create_dir_all(folder).with_context(cannot_write)?;
        // The download goes outside the workspace, so that Ctrl-C leaves no half of it there.
        let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
        let fetched = scratch.path().join("private.txt");
        self.download(&fetched)?;
        let input = fs::read(&fetched).unwrap_or_default();
        ensure!(!input.is_empty(), "aoc-cli saved no input");
        let save = || {
            // The prefix keeps the draft from git.
            let mut draft = NamedTempFile::with_prefix_in("private-download-", folder)?;
            draft.write_all(&input)?;
            anyhow::Ok(draft.persist_noclobber(&path)?)
        };
        save().with_context(cannot_write)?;
        complain(format!("saved {}", shown(&path)));
        Ok(())
    }
}
