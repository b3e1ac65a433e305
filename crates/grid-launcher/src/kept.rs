//! Copies of built programs, which stay as they are for as long as they are used.
//!
//! Cargo links each build to the same path, and Windows refuses to replace a program that is
//! running. So only copies are run, and each build's copy has a name of its own. Beside a copy
//! lies a `.lock` file. Its users hold a shared lock on that, and its time is that of the last use.

use std::cmp::Reverse;
use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// The folder of the copies, beside the programs that cargo builds.
pub const COPIES: &str = "xtask-children";
/// How many of the copies that were used last are kept even if nobody holds them. A debugger
/// takes no lock.
const RECENT: usize = 8;

/// A program that is not deleted while this, or a clone of it, lives.
#[derive(Clone)]
pub struct Kept {
    path: PathBuf,
    _lock: Option<Arc<File>>,
}

impl Kept {
    /// The copy of `program` as it is now. Making a new one deletes those that are out of use.
    pub fn copy_of(program: &Path) -> io::Result<Self> {
        let folder = program.with_file_name(COPIES);
        Self::copy_into(program, &folder).map_err(|error| {
            let (from, to) = (program.display(), folder.display());
            io::Error::other(format!("cannot copy {from} to {to}: {error}"))
        })
    }

    /// The running program, which may or may not be a copy.
    pub fn this_program() -> io::Result<Self> {
        let path = std::env::current_exe()?;
        let is_copy = path.with_file_name("").ends_with(COPIES);
        if is_copy { Self::hold(path) } else { Ok(Self { path, _lock: None }) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn copy_into(program: &Path, folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let only_writer = open_lock(&folder.join("writing"))?;
        only_writer.lock()?;
        // Both the name and the bytes come from one open file, since cargo may be replacing it.
        let mut original = File::open(program)?;
        let facts = original.metadata()?;
        let build = (program, facts.modified()?, facts.len());
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(build);
        let path = folder.join(format!("xtask-{hash:016x}")).with_extension(EXE_EXTENSION);
        let kept = Self::hold(path)?;
        if !kept.path.exists() {
            let partial = folder.join("partial");
            io::copy(&mut original, &mut File::create(&partial)?)?;
            fs::set_permissions(&partial, facts.permissions())?;
            fs::rename(partial, &kept.path)?;
            delete_unused(folder)?;
        }
        Ok(kept)
    }

    fn hold(path: PathBuf) -> io::Result<Self> {
        let lock = open_lock(&path.with_extension("lock"))?;
        lock.lock_shared()?;
        lock.set_modified(SystemTime::now())?;
        Ok(Self { path, _lock: Some(Arc::new(lock)) })
    }
}

/// Opens the file both ways, because NFS needs one for a shared lock and one for an exclusive lock.
fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn delete_unused(folder: &Path) -> io::Result<()> {
    let mut locks = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "lock") {
            locks.push((Reverse(path.metadata()?.modified()?), path));
        }
    }
    locks.sort();
    for (_, lock) in locks.iter().skip(RECENT) {
        let copy = lock.with_extension(EXE_EXTENSION);
        let is_unused = open_lock(lock)?.try_lock().is_ok();
        // On Windows, a copy that a debugger has open stays until a later try.
        if is_unused && (fs::remove_file(&copy).is_ok() || !copy.exists()) {
            let _ = fs::remove_file(lock);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_is_held_outlasts_all_later_builds_and_the_others_go() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("program");
        let build = |length: usize| {
            fs::write(&program, "x".repeat(length)).unwrap();
            Kept::copy_of(&program).unwrap()
        };
        let (held, dropped) = (build(1), build(2).path);
        assert_eq!(Kept::copy_of(&program).unwrap().path, dropped);
        let newest = (3..30).map(|length| build(length).path).collect::<Vec<_>>().pop().unwrap();

        assert_eq!(fs::read(held.path()).unwrap(), b"x");
        assert_eq!(fs::read(newest).unwrap().len(), 29);
        assert!(!dropped.exists());
        let files = fs::read_dir(folder.path().join(COPIES)).unwrap().count();
        assert_eq!(files, 2 * (RECENT + 1) + 1);
    }
}
