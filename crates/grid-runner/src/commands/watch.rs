//! `watch`: checks a puzzle's cases again whenever one of its files is saved.
//!
//! It looks at the files' times ten times a second. The system's notifications would be lost with
//! a folder that is deleted and made again, and say nothing of the target of a symbolic link.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Result;
use grid_cases::{Inputs, entries};
use grid_launcher::Kept;
use grid_shell::complain;

use super::run_all::RunAll;
use crate::cargo::Role;
use crate::child::Oversight;
use crate::registry::Registry;
use crate::report;
use crate::sources::{Stamp, stamps};
use crate::workspace::{MANIFEST, REGISTRY, Workspace};

const INTERVAL: Duration = Duration::from_millis(100);
/// One save may be several writes, which come within this time of each other.
const SETTLING: Duration = Duration::from_millis(30);
const EXTENSIONS: &[&str] = &["rs", "toml", "txt", "snap"];

pub fn watch(registry: &Registry, puzzle: &str) -> Result<bool> {
    let folder = Inputs::folder()?;
    let root = folder.parent().unwrap_or(&folder);
    let workspace = Workspace::at(root);
    let others = Vec::from_iter(registry.names().into_iter().filter(|name| *name != puzzle));
    let files = Files::new(root, folder.join(puzzle), others);
    loop {
        // The folder that this was started in may have gone with a branch, and cargo needs one.
        if env::current_dir().is_err() {
            env::set_current_dir(root)?;
        }
        // Where there are sources, they count: the puzzle in this program is as old as the program.
        let program = workspace.as_ref().map_or_else(
            || registry.program(puzzle),
            |workspace| {
                let feature = Vec::from_iter(registry.is_optional(puzzle).then_some(puzzle));
                let build = workspace.build(Role::Solver, &feature, &[]);
                files.add_crates(build.sources);
                build.program
            },
        );
        match program.and_then(|program| Ok((program, Inputs::of_puzzle(&folder, puzzle)?))) {
            // A build is left to finish, because killing cargo would leave its compilers running.
            _ if files.have_changed() => {}
            Ok((program, inputs)) => check(puzzle, program, inputs, &|| files.have_changed())?,
            Err(why) => complain(format!("error: {why:#}")),
        }
        if !files.have_changed() {
            complain(format!("watching {puzzle}; Ctrl-C ends it"));
        }
        while !files.have_changed() {
            report::check_reader()?;
            thread::sleep(INTERVAL);
        }
        files.settle();
        complain("\na file was saved; running again");
    }
}

fn check(puzzle: &str, program: Kept, mut inputs: Inputs, stop: &dyn Fn() -> bool) -> Result<()> {
    inputs.cases.sort_by_key(|case| (case.is_private(), !case.name().starts_with("example")));
    let oversight = Oversight { stop: Some(stop), ..Oversight::default() };
    let run_all = RunAll { oversight, ..RunAll::default() };
    Ok(run_all.check(&inputs, &BTreeMap::from([(puzzle, Ok(program))])).1?)
}

/// The files that bear on a puzzle's answers, and how they stood when the last run began.
struct Files<'a> {
    crates: PathBuf,
    /// Of the other puzzles only the manifests are watched, since a broken one stops every build.
    other_puzzles: Vec<&'a str>,
    /// Files and folders that are watched besides `crates`.
    paths: RefCell<BTreeSet<PathBuf>>,
    seen: RefCell<BTreeMap<PathBuf, Stamp>>,
    last_look: Cell<Instant>,
    changed: Cell<bool>,
}

impl<'a> Files<'a> {
    fn new(root: &Path, inputs: PathBuf, other_puzzles: Vec<&'a str>) -> Self {
        let settings = ["Cargo.toml", ".cargo/config.toml", MANIFEST, REGISTRY];
        let paths = settings.map(|file| root.join(file)).into_iter().chain([inputs]);
        let files = Self {
            crates: root.join("crates"),
            other_puzzles,
            paths: RefCell::new(paths.collect()),
            seen: RefCell::default(),
            last_look: Cell::new(Instant::now()),
            changed: Cell::new(false),
        };
        files.seen.replace(files.look());
        files
    }

    fn look(&self) -> BTreeMap<PathBuf, Stamp> {
        let crates = entries(&self.crates).unwrap_or_default().into_iter().map(|folder| {
            let is_other = self.other_puzzles.iter().any(|other| folder.ends_with(other));
            if is_other { folder.join("Cargo.toml") } else { folder }
        });
        let paths = BTreeSet::from_iter(crates.chain(self.paths.borrow().clone()));
        self.last_look.set(Instant::now());
        paths.iter().flat_map(|path| stamps(path, EXTENSIONS)).collect()
    }

    /// Also watches `folders`, because a puzzle may use another puzzle, or a crate outside `crates/`.
    fn add_crates(&self, folders: BTreeSet<PathBuf>) {
        for folder in folders {
            if self.paths.borrow_mut().insert(folder.clone()) {
                for (path, stamp) in stamps(&folder, EXTENSIONS) {
                    self.seen.borrow_mut().entry(path).or_insert(stamp);
                }
            }
        }
    }

    /// Whether a file was saved, added or deleted since the last [`settle`](Self::settle).
    fn have_changed(&self) -> bool {
        if !self.changed.get() && self.last_look.get().elapsed() >= INTERVAL {
            self.changed.set(self.look() != *self.seen.borrow());
        }
        self.changed.get()
    }

    /// Waits until the files stand still, and takes that as their state.
    fn settle(&self) {
        while self.seen.replace(self.look()) != *self.seen.borrow() {
            thread::sleep(SETTLING);
        }
        self.changed.set(false);
    }
}
