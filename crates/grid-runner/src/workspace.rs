//! The cargo workspace that holds the puzzles: ours, or one that `init` wrote.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use jzon::JsonValue;

pub const MANIFEST: &str = "xtask/Cargo.toml";
pub const REGISTRY: &str = "xtask/src/registry.rs";
/// What precedes a puzzle's name in its line of the registry.
pub const LINE_START: &str = "#[cfg(feature = \"";
/// The job whose lock a command holds while it changes the lists of puzzles.
pub const EDITING: &str = "new";

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The workspace whose top folder is `root`, if that is one.
    pub fn at(root: &Path) -> Option<Self> {
        root.join(REGISTRY).exists().then(|| Self { root: root.to_owned() })
    }

    /// The workspace in or above the current folder.
    pub fn here() -> Option<Self> {
        env::current_dir().ok()?.ancestors().find_map(Self::at)
    }

    /// The workspace around the current folder, or else around this program.
    pub fn find() -> Result<Self> {
        let around_program = || env::current_exe().ok()?.ancestors().find_map(Self::at);
        let found = Self::here().or_else(around_program);
        found.context("this call needs the puzzles' sources, so it works only in their workspace")
    }

    pub fn crate_folder(&self, name: &str) -> PathBuf {
        self.root.join("crates").join(name)
    }

    /// A cargo command on xtask's package.
    pub fn cargo(&self, command: &str) -> Command {
        let mut cargo = grid_launcher::cargo();
        // What cargo says is shown as text, so colours would appear as their codes.
        cargo
            .args([command, "--quiet", "--color=never", "--manifest-path"])
            .arg(self.root.join(MANIFEST));
        cargo.stdin(Stdio::null());
        cargo
    }

    /// What `cargo metadata` says of the workspace and its own packages.
    pub fn metadata(&self) -> Result<JsonValue> {
        let text = output_of(self.cargo("metadata").args(["--format-version=1", "--no-deps"]))?;
        Ok(jzon::parse(&text)?)
    }

    /// Waits until no other xtask is doing `job` here, and keeps them out while the file is open.
    pub fn lock(&self, job: &str) -> Result<File> {
        let folder = self.root.join("target");
        let path = folder.join(format!("xtask-{job}.lock"));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        let locked = file.and_then(|file| file.lock().map(|()| file));
        locked.with_context(|| format!("cannot lock {}", path.display()))
    }
}

/// Waits until no other command is changing the snapshots or the guesses of `puzzle`, and keeps
/// them out while the file is open. The lock has a file of its own in the `target` beside `inputs`,
/// because NFS locks only what is open for writing, and Windows lets nobody read a locked file.
pub fn lock_answers(inputs: &Path, puzzle: &str) -> Result<File> {
    Workspace { root: inputs.with_file_name("") }.lock(&format!("answers-{puzzle}"))
}

/// The packages in an answer of `cargo metadata`.
pub fn packages(metadata: &JsonValue) -> impl Iterator<Item = &JsonValue> {
    metadata["packages"].members()
}

/// What one of those packages depends on.
pub fn dependencies(package: &JsonValue) -> impl Iterator<Item = &JsonValue> {
    package["dependencies"].members()
}

/// What `command` prints. If it fails, the error is what it said of that.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output();
    let output =
        output.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
