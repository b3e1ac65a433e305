//! Has cargo build xtask again, with the puzzles and the commands that a call needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Result, anyhow};
use grid_launcher::{Kept, run_build};
use grid_shell::complain;
use itertools::Itertools;

use crate::workspace::Workspace;

/// The feature that allows the binaries which are built on demand. Neither is `xtask` itself, which
/// another `cargo xtask` may be about to start.
const ON_DEMAND: &str = "xtask-child";

/// A workspace may name keys of its profile here that hold for a puzzle that is built alone.
const ONE_PUZZLE: &str = "XTASK_ONE_PUZZLE";

/// What a program must do with its puzzles.
#[derive(Clone, Copy)]
pub enum Role {
    /// Solve cases as a child. Such a program is small, and quick to link.
    Solver,
    /// Obey any command.
    Commands,
}

/// The program that holds a puzzle, or why it could not be built.
pub type Program = Result<Kept, String>;

/// The result of [`Workspace::build`].
pub struct Build {
    pub program: Result<Kept>,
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
            let (built, messages) = self.attempt(Role::Solver, &group, &[]);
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
    pub fn build(&self, role: Role, features: &[&str], overrides: &[String]) -> Build {
        let (built, Messages { warnings, sources, .. }) = self.attempt(role, features, overrides);
        warnings.iter().for_each(complain);
        let failure = |why| anyhow!("cannot build {}\n{why:#}", features.join(" with "));
        Build { program: built.map_err(failure), sources }
    }

    /// Like [`build`](Self::build), for a solver whose warnings the user has already seen.
    pub fn build_quietly(&self, features: &[&str], overrides: &[String]) -> Result<Kept> {
        self.attempt(Role::Solver, features, overrides).0
    }

    fn binary(&self, role: Role) -> &'static str {
        match role {
            // A workspace from an earlier `init` has no solver.
            Role::Solver if self.root.join("xtask/src/solver.rs").exists() => "xtask-solver",
            _ => "xtask-child",
        }
    }

    fn attempt(
        &self,
        role: Role,
        features: &[&str],
        overrides: &[String],
    ) -> (Result<Kept>, Messages) {
        let mut messages = Messages::default();
        let mut build = || {
            let (mut cargo, profile) = (self.cargo("build"), grid_launcher::profile());
            cargo.args(["--profile", &profile, "--keep-going", "--message-format=json"]);
            let edited = puzzles_among(features).exactly_one().ok();
            let settings = env::var(ONE_PUZZLE).unwrap_or_default();
            let keys = edited.iter().cartesian_product(settings.split_whitespace());
            let keys = keys.map(|(puzzle, key)| format!("package.{puzzle}.{key}"));
            cargo.args(
                keys.chain(overrides.to_vec()).map(|it| format!("--config=profile.{profile}.{it}")),
            );
            cargo.args(["--bin", self.binary(role), "--no-default-features", "--features"]);
            cargo.arg([&[ON_DEMAND], features].concat().join(","));
            // Every selection of features is built to the same path, so it is copied under a lock.
            let await_turn =
                || self.lock("build").map_err(|why| io::Error::other(format!("{why:#}")));
            let (output, _lock) = run_build(&mut cargo, &described(features), await_turn)?;
            String::from_utf8_lossy(&output.stdout).lines().for_each(|line| messages.add(line));
            match &messages.executable {
                Some(path) if output.status.success() => Ok(Kept::copy_of(path)?),
                _ => {
                    let errors: String = messages.errors.values().map(String::as_str).collect();
                    Err(anyhow!("{errors}{}", String::from_utf8_lossy(&output.stderr).trim_end()))
                }
            }
        };
        (build(), messages)
    }
}

impl Messages {
    fn add(&mut self, line: &str) {
        let Ok(record) = jzon::parse(line) else { return };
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

/// A feature with a `/` is a command, and no puzzle.
fn puzzles_among<'a>(features: &[&'a str]) -> impl Iterator<Item = &'a str> {
    features.iter().copied().filter(|feature| !feature.contains('/'))
}

/// What the user is told of a build with `features`.
fn described(features: &[&str]) -> String {
    match Vec::from_iter(puzzles_among(features))[..] {
        [] => "the commands".into(),
        [puzzle] => puzzle.to_string(),
        ref puzzles => format!("{} puzzles", puzzles.len()),
    }
}
