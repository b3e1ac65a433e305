//! The progress and the default settings of a running part. Another thread can read them even if
//! the part hangs.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The settings that fell back on their defaults, each with that default if it can be shown.
pub type Defaults = BTreeMap<String, Option<String>>;

/// Collects the progress of a running part, and the defaults that the puzzle has used.
#[derive(Default)]
pub struct Probe {
    progress: [AtomicU64; 2],
    defaults: Mutex<Defaults>,
}

impl Probe {
    /// The steps that the running part has done, and those that it has in all.
    pub fn progress(&self) -> [u64; 2] {
        self.progress.each_ref().map(|count| count.load(Relaxed))
    }

    pub fn defaults(&self) -> Defaults {
        self.defaults.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn note_progress(&self, done: u64, total: u64) {
        self.progress[0].store(done, Relaxed);
        self.progress[1].store(total, Relaxed);
    }

    pub(crate) fn note_default(&self, key: &str, value: Option<&dyn Display>) {
        let mut defaults = self.defaults.lock().unwrap_or_else(PoisonError::into_inner);
        if !defaults.contains_key(key) {
            defaults.insert(key.into(), value.map(ToString::to_string));
        }
    }
}
