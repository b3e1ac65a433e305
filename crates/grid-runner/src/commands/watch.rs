//! `watch`: checks a puzzle's cases again whenever one of its files is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use grid_cases::{Inputs, entries, shown};
use grid_shell::complain;
use notify::{Event, RecursiveMode, Watcher};

use super::run_all::RunAll;
use crate::cargo::Workspace;
use crate::child::Oversight;
use crate::registry::Registry;

/// One save is several events, which come within this time of each other.
const SETTLING: Duration = Duration::from_millis(50);

pub fn watch(registry: &Registry, puzzle: &str) -> Result<bool> {
    let folder = Inputs::folder()?;
    let workspace = folder.parent().and_then(Workspace::at);
    let changed = Arc::new(AtomicBool::new(false));
    let (flag, waiting) = (Arc::clone(&changed), thread::current());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // An error may hide a save.
        if event.ok().is_none_or(|event| is_save(&event)) {
            flag.store(true, Ordering::Relaxed);
            waiting.unpark();
        }
    })?;
    for path in
        sources(registry, workspace.as_ref(), puzzle)?.into_iter().chain([folder.join(puzzle)])
    {
        let watching = watcher.watch(&path, RecursiveMode::Recursive);
        watching.with_context(|| format!("cannot watch {}", shown(&path)))?;
    }

    let oversight = Oversight { stop: Some(&changed), ..Oversight::default() };
    loop {
        match program(registry, workspace.as_ref(), puzzle) {
            // A build is left to finish, because killing cargo would leave its compilers running.
            _ if changed.load(Ordering::Relaxed) => {}
            Ok(program) => check(&folder, puzzle, program, oversight)?,
            Err(why) => complain(format!("error: {why:#}")),
        }
        if !changed.load(Ordering::Relaxed) {
            complain(format!("watching {puzzle}; Ctrl-C ends it"));
        }
        while !changed.load(Ordering::Relaxed) {
            thread::park();
        }
        while changed.swap(false, Ordering::Relaxed) {
            thread::sleep(SETTLING);
        }
        complain("\na file was saved; running again");
    }
}

/// The puzzle's crate and every crate that is no puzzle, since it may use any of those.
fn sources(
    registry: &Registry,
    workspace: Option<&Workspace>,
    puzzle: &str,
) -> Result<Vec<PathBuf>> {
    let Some(workspace) = workspace else { return Ok(Vec::new()) };
    let mut others = registry.names();
    others.retain(|name| *name != puzzle);
    let mut crates = entries(&workspace.root.join("crates"))?;
    crates.retain(|path| path.is_dir() && !others.iter().any(|other| path.ends_with(other)));
    Ok(crates)
}

fn is_save(event: &Event) -> bool {
    let matters = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_known = [".rs", ".toml", ".txt", ".snap"].iter().any(|end| name.ends_with(end));
        is_known && !name.starts_with('.')
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| matters(path))
}

/// Where there are sources, they count: the puzzle in this program is as old as the program.
fn program(registry: &Registry, workspace: Option<&Workspace>, puzzle: &str) -> Result<PathBuf> {
    let feature = Vec::from_iter(registry.is_optional(puzzle).then_some(puzzle));
    workspace.map_or_else(|| registry.program(puzzle), |workspace| workspace.build(&feature))
}

fn check(folder: &Path, puzzle: &str, program: PathBuf, oversight: Oversight) -> Result<()> {
    let mut inputs = Inputs::of_puzzle(folder, puzzle)?;
    inputs.cases.sort_by_key(|case| (case.is_private(), !case.name().starts_with("example")));
    let run_all = RunAll { oversight, ..RunAll::default() };
    Ok(run_all.check(&inputs, &BTreeMap::from([(puzzle, Ok(program))])).1?)
}
