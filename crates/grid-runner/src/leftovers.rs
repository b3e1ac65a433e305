//! The scratch folders of `new` and `remove`, which stay behind if the command is killed.

use std::path::PathBuf;
use std::{fs, io};

use grid_shell::{complain, shown};
use tempfile::TempDir;

use crate::workspace::{EDITING, Workspace};

pub const DRAFT: &str = ".new-";
pub const BIN: &str = ".removed-";

/// Makes a folder in the workspace that git ignores, since it may come to hold a private input.
#[cfg_attr(not(feature = "new"), expect(dead_code, reason = "it is for `new` and `remove`"))]
pub fn scratch_folder(workspace: &Workspace, prefix: &str) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(&workspace.root)?;
    fs::write(folder.path().join(".gitignore"), "*\n")?;
    Ok(folder)
}

/// Names the scratch folders that no running command owns. They are not deleted, because one may
/// hold the only copy of a day whose removal was being undone.
pub fn warn(workspace: &Workspace) {
    if find(workspace).is_empty() {
        return;
    }
    let _no_command_is_editing = workspace.lock(EDITING);
    for folder in find(workspace) {
        complain(format!(
            "warning: a `new` or `remove` was cut short, and left files of a day in {}; take what you want from that folder, and delete it",
            shown(&folder)
        ));
    }
}

fn find(workspace: &Workspace) -> Vec<PathBuf> {
    let entries = fs::read_dir(&workspace.root).into_iter().flatten().flatten();
    let is_scratch = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        [DRAFT, BIN].iter().any(|prefix| name.starts_with(prefix)) && entry.path().is_dir()
    };
    entries.filter(is_scratch).map(|entry| entry.path()).collect()
}
