//! Compares the outcome of a case with its snapshot.

use anyhow::Result;
use grid_shell::shown;

use crate::case::Case;
use crate::diff::{diff, mismatches};
use crate::snapshot;
use crate::solve::Outcome;

/// How a case stands. xtask's README has a table of the meanings.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Verdict {
    Ok,
    Unsolved,
    Accepted,
    Changed,
    Missing,
    Error,
    Orphan,
    Unknown,
}

impl Verdict {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn passes(self) -> bool {
        matches!(self, Self::Ok | Self::Unsolved | Self::Accepted)
    }
}

/// The verdict, and notes on what went wrong or was recorded. `accept` records new answers.
pub fn judge(case: &Case, outcome: &Outcome, accept: bool) -> (Verdict, Vec<String>) {
    let (verdict, mut notes) = if outcome.errors.is_empty() {
        match compare(case, outcome, accept) {
            Ok((verdict, note)) => (verdict, Vec::from_iter(note)),
            Err(error) => return (Verdict::Error, vec![format!("error: {error:#}")]),
        }
    } else {
        (Verdict::Error, outcome.errors.iter().map(|why| format!("error: {why}")).collect())
    };
    if matches!(verdict, Verdict::Changed | Verdict::Error) {
        notes.extend(outcome.note_on_defaults(case));
    }
    (verdict, notes)
}

fn compare(case: &Case, outcome: &Outcome, accept: bool) -> Result<(Verdict, Option<String>)> {
    let (path, _lock) = (case.snapshot_path(), accept.then(|| case.lock()).transpose()?);
    let (file, recorded) = (shown(&path), snapshot::read(&path)?.unwrap_or_default());
    let changes = mismatches(&recorded, &outcome.answers);
    if changes.is_empty() {
        if accept {
            snapshot::discard_proposal(&path)?;
        }
        return Ok((if recorded.is_empty() { Verdict::Unsolved } else { Verdict::Ok }, None));
    }

    let lost = (1..=2).find(|&part| outcome.lacks(part) && recorded.part(part).is_some());
    let advice = "if they are right, `run-all --accept` records them";
    let (verdict, note) = if let Some(part) = lost {
        let fault = format!("{file} records part {part}, which is unsolved");
        (Verdict::Changed, format!("error: {fault}; solve it, or delete its answer there"))
    } else if accept {
        snapshot::write(&path, &outcome.answers)?;
        let note = format!("recorded {file}\n{}", diff(&recorded, &outcome.answers));
        return Ok((Verdict::Accepted, Some(note)));
    } else if path.exists() {
        (Verdict::Changed, format!("error: the answers differ from {file}; {advice}"))
    } else {
        (Verdict::Missing, format!("error: there is no snapshot {file} of the answers; {advice}"))
    };
    Ok((verdict, Some(format!("{note}\n{changes}"))))
}
