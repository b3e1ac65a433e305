//! Has cargo build xtask again, with the puzzles and the commands that a call needs.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use grid_shell::{Progress, complain};
use serde_json::Value;

pub const MANIFEST: &str = "xtask/Cargo.toml";
pub const REGISTRY: &str = "xtask/src/registry.rs";
/// The binary that is built on demand, and the feature that allows it. It is not `xtask` itself,
/// which another `cargo xtask` may be about to start.
const CHILD: &str = "xtask-child";
/// Tells a program that was handed a call which features it was built with.
const HANDED_OVER: &str = "XTASK_HANDED_OVER";

/// The program that holds a puzzle, or why it could not be built.
pub type Program = Result<PathBuf, String>;

pub struct Workspace {
    pub root: PathBuf,
}

/// What the compiler said in one build.
#[derive(Default)]
struct Messages {
    executable: Option<PathBuf>,
    warnings: Vec<String>,
    /// By the name of the crate's folder.
    errors: BTreeMap<String, String>,
}

impl Workspace {
    /// The workspace whose top folder is `root`, if that is one.
    pub fn at(root: &Path) -> Option<Self> {
        root.join(REGISTRY).exists().then(|| Self { root: root.to_owned() })
    }

    /// The workspace around the current folder, or else around this program.
    pub fn find() -> Result<Self> {
        let (here, program) = (env::current_dir()?, env::current_exe()?);
        let found = here.ancestors().chain(program.ancestors()).find_map(Self::at);
        found.context("this xtask was built without its puzzles, so it works only in the workspace")
    }

    /// A cargo command on xtask's package.
    pub fn cargo(&self, command: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([command, "--quiet", "--manifest-path"]).arg(self.root.join(MANIFEST));
        cargo.stdin(Stdio::null());
        cargo
    }

    /// Waits until no other xtask is doing `job` here, and keeps them out while the file is open.
    pub fn lock(&self, job: &str) -> Result<File> {
        let folder = self.root.join("target");
        let path = folder.join(format!("xtask-{job}.lock"));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        let locked = file.and_then(|file| file.lock().map(|()| file));
        locked.with_context(|| format!("cannot lock {}", path.display()))
    }

    /// Builds `puzzles` into one program, except for those that do not compile.
    pub fn build_puzzles<'a>(&self, puzzles: &[&'a str]) -> BTreeMap<&'a str, Program> {
        let (mut programs, mut warnings) = (BTreeMap::new(), BTreeSet::new());
        let mut groups = vec![puzzles.to_vec()];
        while let Some(mut group) = groups.pop() {
            let (built, messages) = self.attempt(&group);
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

    /// Builds a program with `features`, and shows the compiler's warnings.
    pub fn build(&self, features: &[&str]) -> Result<PathBuf> {
        let (built, messages) = self.attempt(features);
        messages.warnings.iter().for_each(complain);
        built.map_err(|why| anyhow!("cannot build {}\n{why:#}", features.join(" with ")))
    }

    fn attempt(&self, features: &[&str]) -> (Result<PathBuf>, Messages) {
        let mut messages = Messages::default();
        let built = Progress::new("building").during(|| {
            // Every selection of features is built to the same path, so it is copied at once.
            let _lock = self.lock("build")?;
            let features = [&[CHILD], features].concat().join(",");
            let mut cargo = self.cargo("build");
            cargo.args(["--release", "--keep-going", "--message-format=json", "--bin", CHILD]);
            cargo.args(["--no-default-features", "--features", &features]);
            let Output { status, stdout, stderr } = cargo.output().context("cannot start cargo")?;
            String::from_utf8_lossy(&stdout).lines().for_each(|line| messages.add(line));
            match &messages.executable {
                Some(path) if status.success() => keep_copy(path, &features),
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
        let Some(text) = record["message"]["rendered"].as_str() else { return };
        match record["message"]["level"].as_str() {
            Some("warning") => self.warnings.push(text.into()),
            Some("failure-note") => {}
            _ => {
                let manifest = Path::new(record["manifest_path"].as_str().unwrap_or_default());
                let folder = manifest.parent().and_then(Path::file_name).unwrap_or_default();
                self.errors.entry(folder.to_string_lossy().into()).or_default().push_str(text);
            }
        }
    }
}

/// Copies `program` to a path that only a build with the same `features` replaces.
fn keep_copy(program: &Path, features: &str) -> Result<PathBuf> {
    let folder = program.with_file_name("xtask-children");
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(features);
    let copy = folder.join(format!("xtask-{hash:016x}{}", env::consts::EXE_SUFFIX));
    let partial = folder.join("partial");
    let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(program, &partial));
    let placed = copied.and_then(|_| fs::rename(partial, &copy));
    placed.with_context(|| format!("cannot write {}", copy.display())).map(|()| copy)
}

/// Repeats this call in a program that is built with `features`. Returns only if that fails.
pub fn hand_over(features: &[&str]) -> Result<bool> {
    let wanted = features.join(",");
    ensure!(
        env::var(HANDED_OVER).ok().is_none_or(|given| given != wanted),
        "a build with {wanted} lacks it; a puzzle's NAME must be that of its crate"
    );
    let mut program = Command::new(Workspace::find()?.build(features)?);
    program.args(env::args_os().skip(1)).env(HANDED_OVER, wanted);
    cfg_select! {
        unix => Err(std::os::unix::process::CommandExt::exec(&mut program).into()),
        _ => std::process::exit(program.status()?.code().unwrap_or(1)),
    }
}
