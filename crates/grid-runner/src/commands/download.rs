//! `download`: fetches the user's own input.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Inputs, shown};
use grid_shell::complain;
use tempfile::NamedTempFile;

use crate::aoc::day::Day;
use crate::select;

pub fn download(puzzle: &str) -> Result<bool> {
    let day = Day::of(puzzle)?;
    if let Some(own) = select::own_input(puzzle)? {
        bail!("{} already exists; to download it again, delete it", own.source());
    }
    let folder = Inputs::folder()?.join(puzzle);
    let path = folder.join("private.txt");
    let cannot_write = || format!("cannot write {}", shown(&path));
    fs::create_dir_all(&folder).with_context(cannot_write)?;
    // The download goes outside the workspace, so that Ctrl-C leaves no half of it there.
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let fetched = scratch.path().join("private.txt");
    day.download(&fetched)?;
    let input = fs::read(&fetched).unwrap_or_default();
    ensure!(!input.is_empty(), "aoc-cli saved no input");
    let save = || {
        // The prefix keeps the draft from git.
        let mut draft = NamedTempFile::with_prefix_in("private-download-", &folder)?;
        draft.write_all(&input)?;
        anyhow::Ok(draft.persist_noclobber(&path)?)
    };
    save().with_context(cannot_write)?;
    complain(format!("saved {}", shown(&path)));
    Ok(true)
}
