//! Repeats a call in another build of xtask, where this one lacks something or may be out of date.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use grid_launcher::{COPIES, become_program, cargo};

use crate::cargo::Role;
use crate::workspace::Workspace;

/// Tells a program that was handed a call which features it was built with.
const HANDED_OVER: &str = "XTASK_HANDED_OVER";

/// Repeats this call in a program that is built with `features`. Returns only if that fails.
pub fn to_build_with(features: &[&str]) -> Result<bool> {
    let wanted = features.join(",");
    ensure!(
        env::var(HANDED_OVER).ok().is_none_or(|given| given != wanted),
        "a build with {wanted} lacks it; a puzzle's NAME must be that of its crate"
    );
    let program = Workspace::find()?.build(Role::Commands, features, &[]).program?;
    Err(become_program(Command::new(program.path()).env(HANDED_OVER, wanted)).into())
}

/// Whether this call came from [`to_build_with`].
pub fn has_happened() -> bool {
    env::var_os(HANDED_OVER).is_some_and(|features| !features.is_empty())
}

/// Whether this call came from [`to_build_with`], which asked for `feature`.
pub fn was_for(feature: &str) -> bool {
    env::var(HANDED_OVER).is_ok_and(|given| given.split(',').any(|it| it == feature))
}

/// Repeats this call through the `cargo xtask` of the workspace around the current folder, unless
/// there is none or this program is a build of it. An installed xtask has puzzles and commands as
/// they once were, and perhaps from another workspace.
pub fn to_workspace_if_foreign() -> Option<Result<bool>> {
    let workspace = Workspace::here()?;
    let is_own = env::var_os(HANDED_OVER).is_some() || is_built_from(&workspace);
    (!is_own).then(|| Err(become_program(cargo().arg("xtask").env(HANDED_OVER, "")).into()))
}

fn is_built_from(workspace: &Workspace) -> bool {
    let is_same = |one: &Path, other: &Path| {
        one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
    };
    // `cargo run` says whose program it starts.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    if is_same(package.as_ref(), &workspace.root.join("xtask")) {
        return true;
    }
    // Otherwise the program must lie where cargo builds: in TARGET/PROFILE, or among the copies.
    let program = env::current_exe().unwrap_or_default();
    let mut folders = program.ancestors().skip(1);
    let is_copy = folders.next().is_some_and(|folder| folder.ends_with(COPIES));
    let Some(target) = folders.next() else { return false };
    let is_configured = |metadata: jzon::JsonValue| {
        metadata["target_directory"].as_str().is_some_and(|it| is_same(target, it.as_ref()))
    };
    is_copy
        || is_same(target, &workspace.root.join("target"))
        || workspace.metadata().is_ok_and(is_configured)
}
