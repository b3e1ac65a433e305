//! Changes to the workspace that are taken back unless all of them succeed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grid_shell::{complain, write_atomically};

/// Makes changes to files, and takes them back when it is dropped, unless [`keep`](Self::keep) is
/// called first.
#[derive(Default)]
pub struct Undo {
    /// Each step takes one change back. The step for the newest change is last.
    steps: Vec<Box<dyn FnOnce() -> Result<()>>>,
}

impl Undo {
    /// Fails if `to` exists, so nothing is ever overwritten.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(to.symlink_metadata().is_err(), "{} already exists", to.display());
        let moved = fs::rename(from, to);
        moved.with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        let (from, to) = (from.to_owned(), to.to_owned());
        self.steps.push(Box::new(|| Ok(fs::rename(to, from)?)));
        Ok(())
    }

    /// Creates `folder` and those above it, as far as they are missing.
    pub fn create_folders(&mut self, folder: &Path) -> Result<()> {
        let above_first = Vec::from_iter(folder.ancestors().map(Path::to_owned)).into_iter().rev();
        for folder in above_first.filter(|folder| !folder.exists()) {
            fs::create_dir(&folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            self.steps.push(Box::new(|| Ok(fs::remove_dir(folder)?)));
        }
        Ok(())
    }

    pub fn replace_file(&mut self, path: &Path, old: String, new: &str) -> Result<()> {
        write(path, new)?;
        let path = path.to_owned();
        self.steps.push(Box::new(move || write(&path, &old)));
        Ok(())
    }

    pub fn keep(mut self) {
        self.steps.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        for error in self.steps.drain(..).rev().filter_map(|step| step().err()) {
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
        let (file, folder) = (root.path().join("file"), root.path().join("a/b"));
        let mut undo = Undo::default();
        fs::create_dir_all(root.path().join("draft/inside")).unwrap();
        undo.create_folders(&folder).unwrap();
        undo.rename(&root.path().join("draft"), &folder.join("c")).unwrap();
        undo.replace_file(&file, "old".into(), "new").unwrap();
        assert!(undo.rename(&folder, root.path()).is_err());
        drop(undo);
        assert_eq!(fs::read_to_string(file).unwrap(), "old");
        assert!(!root.path().join("a").exists() && root.path().join("draft/inside").exists());
    }
}
