//! `remove`: deletes a puzzle's crate, its inputs and its lines in the lists.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Inputs, shown};
use grid_shell::complain;
use itertools::Itertools;

use crate::edit::interrupts::HeldInterrupts;
use crate::edit::lists;
use crate::edit::undo::Undo;
use crate::workspace::{Workspace, dependencies, output_of, packages};

/// How many of the files that would be lost are named.
const NAMED: usize = 10;

pub fn remove(puzzle: &str, force: bool) -> Result<bool> {
    let workspace = Workspace::here().context("`remove` works only in a workspace")?;
    let _lock = workspace.lock(lists::JOB)?;
    check_unused(&workspace, puzzle)?;
    let folders = ["crates", "inputs"].map(|kind| workspace.root.join(kind).join(puzzle));
    let folders = folders.into_iter().filter(|it| it.symlink_metadata().is_ok()).collect_vec();
    if !force {
        check_nothing_is_lost(&workspace, puzzle, &folders)?;
    }

    let _interrupts = HeldInterrupts::new()?;
    // The folders are deleted only when all else has worked, and until then can be moved back.
    let bin = tempfile::Builder::new().prefix(".removed-").tempdir_in(&workspace.root)?;
    let mut undo = Undo::default();
    lists::remove(&workspace, puzzle, &mut undo)?;
    for (index, folder) in folders.iter().enumerate() {
        undo.rename(folder, &bin.path().join(index.to_string()))?;
    }
    undo.keep();
    // The current folder may be one that has just gone, and cargo needs one.
    std::env::set_current_dir(&workspace.root)?;
    lists::update_lock_file(&workspace);
    let left = shown(bin.path());
    bin.close()
        .with_context(|| format!("{puzzle} is removed, but files of it are left in {left}"))?;
    complain(format!("removed {}", folders.iter().map(|it| shown(it)).join(" and ")));
    Ok(true)
}

/// A crate that lost a dependency would stop cargo, and with it every command.
fn check_unused(workspace: &Workspace, puzzle: &str) -> Result<()> {
    let metadata = workspace.metadata()?;
    let users = packages(&metadata)
        .filter(|it| dependencies(it).any(|it| it["name"] == puzzle && it["path"].is_string()))
        .filter_map(|package| package["name"].as_str())
        .filter(|name| !["xtask", puzzle].contains(name))
        .join(", ");
    ensure!(users.is_empty(), "cannot remove {puzzle} while it is a dependency of {users}");
    Ok(())
}

fn check_nothing_is_lost(workspace: &Workspace, puzzle: &str, folders: &[PathBuf]) -> Result<()> {
    let refusal = format!("{puzzle} was not removed; --force removes it anyway");
    let cases = Inputs::of_puzzle(&workspace.root.join("inputs"), puzzle)?.cases;
    if let Some(private) = cases.iter().find(|case| case.is_private()) {
        bail!("{} is a private input, so {refusal}", private.source());
    }
    let lost: Result<Vec<_>> = folders.iter().map(|folder| uncommitted(folder)).collect();
    let lost = match lost {
        Ok(lost) => lost.concat(),
        Err(why) => bail!("git cannot say that it has these files, so {refusal}\n{why:#}"),
    };
    let more = if lost.len() > NAMED { "\n  …" } else { "" };
    let named = lost.iter().take(NAMED).join("\n  ");
    ensure!(lost.is_empty(), "these are not committed to git, so {refusal}\n  {named}{more}");
    Ok(())
}

/// The files in `folder` that git's last commit does not have as they are, ignored ones included.
fn uncommitted(folder: &Path) -> Result<Vec<String>> {
    // A repository of its own would go with its history.
    if folder.join(".git").exists() {
        return Ok(vec![shown(&folder.join(".git"))]);
    }
    // Git is asked from within the folder, which may belong to a submodule.
    let mut git = Command::new("git");
    git.current_dir(folder).args(["--no-optional-locks", "status", "--porcelain", "-z"]);
    let status = output_of(git.args(["--no-renames", "--ignored", "--untracked-files=all", "."]))?;
    let changes = status.split('\0').filter_map(|entry| entry.split_at_checked(3));
    let is_deletion = |state: &str| state.trim() == "D";
    Ok(changes.filter(|(state, _)| !is_deletion(state)).map(|(_, path)| path.into()).collect())
}
