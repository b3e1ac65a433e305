//! `download`: fetches the user's own input.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Inputs, shown};
use grid_shell::complain;
use tempfile::TempPath;

use crate::aoc::Day;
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
    // Half a download must not pass for the input. The prefix keeps it from git, even if it stays.
    let scratch = tempfile::Builder::new().prefix("private-download-").tempdir_in(&folder);
    let scratch = scratch.with_context(cannot_write)?;
    let fetched = scratch.path().join("private.txt");
    day.download(&fetched)?;
    ensure!(fs::metadata(&fetched).is_ok_and(|file| file.len() > 0), "aoc-cli saved no input");
    TempPath::try_from_path(fetched)?.persist_noclobber(&path).with_context(cannot_write)?;
    complain(format!("saved {}", shown(&path)));
    Ok(true)
}
