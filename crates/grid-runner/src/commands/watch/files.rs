//! Notices that a file was saved.
//!
//! It looks at the files' times ten times a second. The system's notifications would be lost with
//! a folder that is deleted and made again, and say nothing of the target of a symbolic link.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use grid_cases::entries;

use crate::sources::{Stamp, stamps};
use crate::workspace::{MANIFEST, REGISTRY};

pub const INTERVAL: Duration = Duration::from_millis(100);
/// One save may be several writes, which come within this time of each other.
const SETTLING: Duration = Duration::from_millis(30);
const EXTENSIONS: &[&str] = &["rs", "toml", "txt", "snap", "guesses"];

/// The files that bear on a puzzle's answers, and how they stood when the last run began.
pub struct Files<'a> {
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
    pub fn new(root: &Path, other_puzzles: Vec<&'a str>) -> Self {
        let settings = ["Cargo.toml", ".cargo/config.toml", MANIFEST, REGISTRY];
        let files = Self {
            crates: root.join("crates"),
            other_puzzles,
            paths: RefCell::new(settings.map(|file| root.join(file)).into()),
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

    /// Also watches `folders`, from how they stand now.
    pub fn add(&self, folders: impl IntoIterator<Item = PathBuf>) {
        for folder in folders {
            if self.paths.borrow_mut().insert(folder.clone()) {
                for (path, stamp) in stamps(&folder, EXTENSIONS) {
                    self.seen.borrow_mut().entry(path).or_insert(stamp);
                }
            }
        }
    }

    /// Whether a file was saved, added or deleted since the last [`settle`](Self::settle).
    pub fn have_changed(&self) -> bool {
        if !self.changed.get() && self.last_look.get().elapsed() >= INTERVAL {
            self.changed.set(self.look() != *self.seen.borrow());
        }
        self.changed.get()
    }

    /// Waits until the files stand still, and takes that as their state.
    pub fn settle(&self) {
        while self.seen.replace(self.look()) != *self.seen.borrow() {
            thread::sleep(SETTLING);
        }
        self.changed.set(false);
    }
}
