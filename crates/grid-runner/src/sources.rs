//! The files that a user edits, and when each was saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::workspace::Workspace;

/// What changes when a file is saved: its time, and for a coarse clock its length.
pub type Stamp = (SystemTime, u64);

/// The one of `puzzles` whose source was saved last.
pub fn saved_last<'a>(workspace: &Workspace, puzzles: &[&'a str]) -> Option<&'a str> {
    let saved = |name: &&str| stamps(&workspace.crate_folder(name), &["rs"]).map(|it| it.1).max();
    puzzles.iter().copied().max_by_key(saved)
}

/// The files at or below `path` that have one of the `extensions`, also through symbolic links.
/// Hidden files, build folders and whatever cannot be read are left out.
pub fn stamps(path: &Path, extensions: &[&str]) -> impl Iterator<Item = (PathBuf, Stamp)> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "target"
    };
    let entries = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted);
    entries.flatten().filter_map(|entry| {
        let extension = entry.path().extension()?.to_str()?;
        let file = extensions.contains(&extension).then(|| entry.metadata())?.ok()?;
        Some((entry.into_path(), (file.modified().ok()?, file.len())))
    })
}
