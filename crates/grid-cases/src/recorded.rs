//! Which snapshot holds a case's answers.
//!
//! A case that has no snapshot of its own inherits the one that lost its input, if their names
//! differ only in their settings and no other case could claim the same part. So renaming an
//! input keeps its answers in force.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use grid_shell::{entries, shown};
use itertools::Itertools;

use crate::answers::{Answers, PARTS};
use crate::case::Case;
use crate::snapshot;

impl Case {
    /// The case's own snapshot or the one that it inherits. The file may not exist.
    pub fn snapshot_in_force(&self) -> PathBuf {
        self.inherited_snapshot().unwrap_or_else(|| self.snapshot_path())
    }

    /// The answers on record. Of an inherited snapshot, only the case's own parts count.
    pub fn recorded(&self) -> Result<Answers> {
        let Some(path) = self.inherited_snapshot() else {
            return Ok(snapshot::read(&self.snapshot_path())?.unwrap_or_default());
        };
        let parts = PARTS.into_iter().filter(|&part| self.has_part(part)).collect_vec();
        Ok(snapshot::read(&path)?.unwrap_or_default().only(&parts))
    }

    /// Writes the case's own snapshot. An inherited one goes, unless it holds an answer that only
    /// it has.
    pub fn record(&self, answers: &Answers) -> Result<()> {
        let inherited = self.inherited_snapshot();
        snapshot::write(&self.snapshot_path(), answers)?;
        let Some(old) = inherited else { return Ok(()) };
        let stated = snapshot::read(&old)?.unwrap_or_default();
        let has_moved = |part| {
            self.namesakes("txt").any(|case| case.has_part(part) && case.snapshot_path().exists())
        };
        if stated.parts().into_iter().all(has_moved) {
            fs::remove_file(&old).with_context(|| format!("cannot remove {}", shown(&old)))?;
        }
        Ok(())
    }

    /// A warning if the inherited snapshot has an answer that no case checks any more.
    pub(crate) fn warning_on_inheritance(&self) -> Option<String> {
        let path = self.inherited_snapshot()?;
        let stated = snapshot::read(&path).ok()??;
        let is_run = |part| self.namesakes("txt").any(|case| case.has_part(part));
        let part = stated.parts().into_iter().find(|&part| !is_run(part))?;
        Some(format!("warning: {} records part {part}, which no case runs now", shown(&path)))
    }

    fn inherited_snapshot(&self) -> Option<PathBuf> {
        if self.snapshot_path().exists() || self.path.extension()? != "txt" {
            return None;
        }
        let gone = self.namesakes("snap").filter(|case| !case.path.exists()).exactly_one().ok()?;
        let is_rival = |other: Case| {
            let shares_part = PARTS.iter().any(|&part| self.has_part(part) && other.has_part(part));
            other != *self && shares_part && !other.snapshot_path().exists()
        };
        (!self.namesakes("txt").any(is_rival)).then(|| gone.snapshot_path())
    }

    /// A case for each file beside this one that has its short name and the `extension`.
    fn namesakes(&self, extension: &str) -> impl Iterator<Item = Case> {
        let files = self.path.parent().and_then(|folder| entries(folder).ok()).unwrap_or_default();
        (files.into_iter().filter(move |path| path.extension().is_some_and(|it| it == extension)))
            .map(|path| Case { puzzle: self.puzzle.clone(), path: path.with_extension("txt") })
            .filter(|case| case.short_name() == self.short_name())
    }
}
