//! Paths as the commands list and show them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

/// `path`, shortened if it lies below the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The paths in `folder`, sorted and without hidden files.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let listing = listing.with_context(|| format!("cannot list {}", shown(folder)))?.into_iter();
    let visible = listing.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths = Vec::from_iter(visible.map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}

/// `word` as a shell must be given it.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-=,@:".contains(c);
    match word.chars().all(is_plain) {
        true => word.into(),
        false if cfg!(windows) => format!("\"{word}\""),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
