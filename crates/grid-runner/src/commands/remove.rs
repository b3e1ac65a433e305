//! `remove`: deletes a puzzle's crate, its inputs and its lines in the lists.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use grid_cases::{Inputs, shown};
use grid_shell::complain;
use itertools::Itertools;
use walkdir::WalkDir;

use crate::aoc::day::Day;
use crate::edit::interrupts::HeldInterrupts;
use crate::edit::undo::Undo;
use crate::edit::{lists, name};
use crate::registry::Registry;
use crate::template::Template;
use crate::workspace::{EDITING, Workspace, dependencies, output_of, packages};
use crate::{leftovers, select};

/// How many of the files that would be lost are named.
const NAMED: usize = 10;

pub fn remove(registry: &Registry, template: &Template, typed: &str, force: bool) -> Result<bool> {
    let workspace = Workspace::here().context("`remove` works only in a workspace")?;
    let _lock = workspace.lock(EDITING)?;
    // A day that a killed command has left outside the registry must be named in full.
    let spelled = Day::of_numbers(typed).map_or(typed.into(), Day::name);
    let is_left_over = !registry.names().contains(&&*spelled)
        && (name::is_left_over(&spelled, &workspace.root)
            || lists::manifest_has(&workspace, &spelled).unwrap_or(false));
    let puzzle = if is_left_over { &spelled } else { select::puzzle(registry, typed)? };
    check_unused(&workspace, puzzle)?;
    let folders = ["crates", "inputs"].map(|kind| workspace.root.join(kind).join(puzzle));
    let folders = folders.into_iter().filter(|it| it.symlink_metadata().is_ok()).collect_vec();
    if !force {
        check_nothing_is_lost(&workspace, template, puzzle, &folders)?;
    }

    let _interrupts = HeldInterrupts::new()?;
    // The folders are deleted only when all else has worked, and until then can be moved back.
    let bin = leftovers::scratch_folder(&workspace, leftovers::BIN)?;
    let mut undo = Undo::default();
    match is_left_over {
        true => lists::remove_from_manifest(&workspace, puzzle, &mut undo)?,
        false => lists::remove(&workspace, puzzle, &mut undo)?,
    }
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

fn check_nothing_is_lost(
    workspace: &Workspace,
    template: &Template,
    puzzle: &str,
    folders: &[PathBuf],
) -> Result<()> {
    let refusal = format!("{puzzle} was not removed; --force removes it anyway");
    let cases = Inputs::of_puzzle(&workspace.root.join("inputs"), puzzle)?.cases;
    if let Some(private) = cases.iter().find(|case| case.is_private()) {
        bail!("{} is a private input, so {refusal}", private.source());
    }
    // `new` can write these again.
    let untouched =
        template.files(workspace, puzzle)?.into_iter().filter_map(|(folder, file, text)| {
            let path = workspace.root.join(folder).join(puzzle).join(file);
            (path.is_file() && fs::read(&path).is_ok_and(|it| it == text.as_bytes()))
                .then_some(path)
        });
    let untouched = untouched.collect_vec();
    let lost: Result<Vec<_>> = folders.iter().map(|it| uncommitted(it, &untouched)).collect();
    let lost = match lost {
        Ok(lost) => lost.concat(),
        Err(why) => bail!("git cannot say that it has these files, so {refusal}\n{why:#}"),
    };
    let more = if lost.len() > NAMED { "\n  …" } else { "" };
    let named = lost.iter().take(NAMED).join("\n  ");
    ensure!(lost.is_empty(), "these are not committed to git, so {refusal}\n  {named}{more}");
    Ok(())
}

/// The files in `folder` that git's last commit does not have as they are, ignored ones included,
/// except for those that are `replaceable`.
fn uncommitted(folder: &Path, replaceable: &[PathBuf]) -> Result<Vec<String>> {
    let entries: Vec<_> = WalkDir::new(folder).into_iter().try_collect()?;
    // A repository within would go with its history, which the outer one never has.
    if let Some(repository) = entries.iter().find(|entry| entry.file_name() == ".git") {
        return Ok(vec![shown(repository.path())]);
    }
    let mut files = entries.iter().filter(|entry| !entry.file_type().is_dir());
    if files.all(|file| replaceable.iter().any(|path| path == file.path())) {
        return Ok(Vec::new());
    }
    // Git is asked from within the folder, which may belong to a submodule.
    let mut git = Command::new("git");
    git.current_dir(folder).args(["--no-optional-locks", "status", "--porcelain", "-z"]);
    let status = output_of(git.args(["--no-renames", "--ignored", "--untracked-files=all", "."]))?;
    let changes = status.split('\0').filter_map(|entry| entry.split_at_checked(3));
    let is_lost = |&(state, path): &(&str, &str)| {
        state.trim() != "D" && !replaceable.iter().any(|file| file.ends_with(path))
    };
    Ok(changes.filter(is_lost).map(|(_, path)| path.into()).collect())
}
