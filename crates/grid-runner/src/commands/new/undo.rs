//! Changes to the workspace that are taken back unless all of them succeed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use grid_shell::{complain, write_atomically};

/// Takes back what it was told of when it is dropped.
#[derive(Default)]
pub struct Undo {
    folders: Vec<PathBuf>,
    files: Vec<(PathBuf, String)>,
}

impl Undo {
    /// Fails if `to` exists, so only what this command made is ever removed.
    pub fn move_folder(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(!to.exists(), "{} already exists", to.display());
        fs::rename(from, to).with_context(|| format!("cannot create {}", to.display()))?;
        self.folders.push(to.to_owned());
        Ok(())
    }

    pub fn replace_file(&mut self, path: &Path, old: String, new: &str) -> Result<()> {
        write(path, new)?;
        self.files.push((path.to_owned(), old));
        Ok(())
    }

    pub fn keep(mut self) {
        self.folders.clear();
        self.files.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        let files = self.files.iter().rev().map(|(path, old)| write(path, old));
        let folders = self.folders.iter().map(|path| Ok(fs::remove_dir_all(path)?));
        for error in files.chain(folders).filter_map(Result::err) {
            complain(format!("error: while undoing: {error:#}"));
        }
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_halfway_is_undone() {
        let root = tempfile::tempdir().unwrap();
        let (file, folder) = (root.path().join("file"), root.path().join("folder"));
        let mut undo = Undo::default();
        fs::create_dir_all(root.path().join("draft/inside")).unwrap();
        undo.move_folder(&root.path().join("draft"), &folder).unwrap();
        undo.replace_file(&file, "old".into(), "new").unwrap();
        assert!(undo.move_folder(&folder, root.path()).is_err());
        drop(undo);
        assert_eq!(fs::read_to_string(file).unwrap(), "old");
        assert!(!folder.exists());
    }
}
