//! Has cargo build xtask again, with the puzzles and the commands that a call needs.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Context, Result, anyhow};
use grid_shell::{Progress, complain};
use serde_json::Value;

use crate::workspace::Workspace;

/// The binary that is built on demand, and the feature that allows it. It is not `xtask` itself,
/// which another `cargo xtask` may be about to start.
const CHILD: &str = "xtask-child";
/// The folder beside that binary which keeps a copy of each build.
pub const CHILDREN: &str = "xtask-children";
/// Names the profile to build with, if it is not `release`. A workspace from `init` sets it.
const PROFILE: &str = "XTASK_PROFILE";

/// The program that holds a puzzle, or why it could not be built.
pub type Program = Result<PathBuf, String>;

/// The result of [`Workspace::build`].
pub struct Build {
    pub program: Result<PathBuf>,
    /// The folders of the local crates that cargo reached, even if the build failed.
    pub sources: BTreeSet<PathBuf>,
}

/// What the compiler said in one build.
#[derive(Default)]
struct Messages {
    executable: Option<PathBuf>,
    warnings: Vec<String>,
    /// The errors of each crate, keyed by the name of its folder.
    errors: BTreeMap<String, String>,
    /// The folders of the crates in the build that the user can edit.
    sources: BTreeSet<PathBuf>,
}

impl Workspace {
    /// Builds `puzzles` into one program, except for those that do not compile.
    pub fn build_puzzles<'a>(&self, puzzles: &[&'a str]) -> BTreeMap<&'a str, Program> {
        let (mut programs, mut warnings) = (BTreeMap::new(), BTreeSet::new());
        let mut groups = vec![puzzles.to_vec()];
        while let Some(mut group) = groups.pop() {
            let (built, messages) = self.attempt(&group, &[]);
            let unseen = messages.warnings.into_iter().filter(|text| warnings.insert(text.clone()));
            unseen.for_each(complain);
            let failure =
                |puzzle, why: &str| (puzzle, Err(format!("{puzzle} does not build\n{why}")));
            let is_blamed = |puzzle: &&str| messages.errors.contains_key(*puzzle);
            match (built, &group[..]) {
                (Ok(path), _) => {
                    programs.extend(group.iter().map(|&name| (name, Ok(path.clone()))))
                }
                (Err(why), &[only]) => programs.extend([failure(only, &format!("{why:#}"))]),
                (Err(_), _) if group.iter().any(is_blamed) => {
                    let blamed = group.extract_if(.., |puzzle| is_blamed(puzzle));
                    programs
                        .extend(blamed.map(|name| failure(name, messages.errors[name].trim_end())));
                    groups.extend((!group.is_empty()).then_some(group));
                }
                // The fault is in a dependency or in the registry, and only trying shows whose.
                (Err(_), _) => groups.extend(group.iter().map(|&puzzle| vec![puzzle])),
            }
        }
        programs
    }

    /// Builds a program with `features`, and shows the compiler's warnings. `overrides` are keys
    /// of the profile with their values, such as `package.name.debug=true`.
    pub fn build(&self, features: &[&str], overrides: &[String]) -> Build {
        let (built, Messages { warnings, sources, .. }) = self.attempt(features, overrides);
        warnings.iter().for_each(complain);
        let failure = |why| anyhow!("cannot build {}\n{why:#}", features.join(" with "));
        Build { program: built.map_err(failure), sources }
    }

    /// Like [`build`](Self::build), for code whose warnings the user has already seen.
    pub fn build_quietly(&self, features: &[&str], overrides: &[String]) -> Result<PathBuf> {
        self.attempt(features, overrides).0
    }

    fn attempt(&self, features: &[&str], overrides: &[String]) -> (Result<PathBuf>, Messages) {
        let mut messages = Messages::default();
        let built = Progress::new("building").during(|| {
            // Every selection of features is built to the same path, so it is copied at once.
            let _lock = self.lock("build")?;
            let features = [&[CHILD], features].concat().join(",");
            let mut cargo = self.cargo("build");
            let profile = env::var(PROFILE).unwrap_or("release".into());
            cargo.args([
                "--profile",
                &profile,
                "--keep-going",
                "--message-format=json",
                "--bin",
                CHILD,
            ]);
            cargo.args(overrides.iter().map(|it| format!("--config=profile.{profile}.{it}")));
            cargo.args(["--no-default-features", "--features", &features]);
            let Output { status, stdout, stderr } = cargo.output().context("cannot start cargo")?;
            String::from_utf8_lossy(&stdout).lines().for_each(|line| messages.add(line));
            match &messages.executable {
                Some(path) if status.success() => {
                    keep_copy(path, &(features + &overrides.concat()))
                }
                _ => {
                    let errors: String = messages.errors.values().map(String::as_str).collect();
                    Err(anyhow!("{errors}{}", String::from_utf8_lossy(&stderr).trim_end()))
                }
            }
        });
        (built, messages)
    }
}

impl Messages {
    fn add(&mut self, line: &str) {
        let record: Value = line.parse().unwrap_or_default();
        if let Some(path) = record["executable"].as_str() {
            self.executable = Some(path.into());
        }
        let manifest = Path::new(record["manifest_path"].as_str().unwrap_or_default());
        let folder = manifest.parent().unwrap_or(manifest);
        if record["package_id"].as_str().is_some_and(|id| id.starts_with("path+")) {
            self.sources.extend(folder.is_absolute().then(|| folder.to_owned()));
        }
        let Some(text) = record["message"]["rendered"].as_str() else { return };
        match record["message"]["level"].as_str() {
            Some("warning") => self.warnings.push(text.into()),
            Some("failure-note") => {}
            _ => {
                let name = folder.file_name().unwrap_or_default();
                self.errors.entry(name.to_string_lossy().into()).or_default().push_str(text);
            }
        }
    }
}

/// Copies `program` to a path that only a build with the same `options` replaces.
fn keep_copy(program: &Path, options: &str) -> Result<PathBuf> {
    let folder = program.with_file_name(CHILDREN);
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(options);
    let copy = folder.join(format!("xtask-{hash:016x}{}", env::consts::EXE_SUFFIX));
    let partial = folder.join("partial");
    let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(program, &partial));
    let placed = copied.and_then(|_| fs::rename(partial, &copy));
    placed.with_context(|| format!("cannot write {}", copy.display())).map(|()| copy)
}
