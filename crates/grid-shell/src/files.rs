//! Writes that happen whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The temporary files that exist at the moment.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has `write` fill a temporary file, which replaces `path` only if all went well. An existing
/// file keeps its permissions, and a symbolic link keeps pointing at it.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    with_temporary_file(path, |mut file, target| {
        let mut buffered = BufWriter::new(file.as_file_mut());
        write(&mut buffered)?;
        buffered.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        file.persist(target).map_err(|error| error.error)?;
        Ok(())
    })
}

/// Fails now if [`write_atomically`] could not start on `path`, and leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<()> {
    with_temporary_file(path, |_, _| Ok(()))
}

/// Removes the temporary files of all writes in progress, for a process that is about to be ended.
/// No write starts or returns after this.
pub fn abandon_writes() {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(unfinished);
}

/// Gives `work` an empty file beside the one that `path` leads to, and that file's own path.
fn with_temporary_file(
    path: &Path,
    work: impl FnOnce(NamedTempFile, &Path) -> Result<()>,
) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let attempt = || {
        let existing = match fs::metadata(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let names_folder = path.to_string_lossy().ends_with(path::is_separator);
        ensure!(
            !names_folder && existing.as_ref().is_none_or(fs::Metadata::is_file),
            "it is not a regular file"
        );
        ensure!(target.with_file_name(".").is_dir(), "there is no folder for it");
        let folder = target.parent().unwrap_or(Path::new("."));

        // Locked first, so that no file can exist without being listed.
        let mut listed = unfinished();
        // Opened by hand, because `tempfile` would make the file private to its owner.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        let temporary = file.path().to_owned();
        listed.push(temporary.clone());
        drop(listed);

        let result = work(file, &target);
        unfinished().retain(|path| *path != temporary);
        result
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write_atomically(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_atomically(&path, |out| {
            out.write_all(&[0; 100_000])?;
            anyhow::bail!("halfway")
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn checking_a_path_finds_its_faults_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        check_writable(&folder.path().join("new")).unwrap();
        for name in [".", "absent/new", "new/", &"long".repeat(100)] {
            assert!(check_writable(&folder.path().join(name)).is_err(), "{name}");
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
