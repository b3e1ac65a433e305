//! Judges what came of a case against its snapshot.

use anyhow::Result;

use crate::case::{Case, shown};
use crate::diff::diff;
use crate::snapshot;
use crate::solve::Outcome;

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
    if !outcome.errors.is_empty() {
        return (
            Verdict::Error,
            outcome.errors.iter().map(|why| format!("error: {why}")).collect(),
        );
    }
    match compare(case, outcome, accept) {
        Ok((verdict, note)) => (verdict, Vec::from_iter(note)),
        Err(error) => (Verdict::Error, vec![format!("error: {error:#}")]),
    }
}

fn compare(case: &Case, outcome: &Outcome, accept: bool) -> Result<(Verdict, Option<String>)> {
    let path = case.snapshot_path();
    let (file, recorded) = (shown(&path), snapshot::read(&path)?.unwrap_or_default());
    let changes = diff(&recorded, &outcome.answers);
    if changes.is_empty() {
        if accept {
            snapshot::discard_proposal(&path)?;
        }
        return Ok((if recorded.is_empty() { Verdict::Unsolved } else { Verdict::Ok }, None));
    }

    let lost =
        (1..).zip(outcome.unsolved).find(|&(part, none)| none && recorded.part(part).is_some());
    let advice = "if they are right, `run-all --accept` records them";
    let (verdict, note) = if let Some((part, _)) = lost {
        let fault = format!("{file} records part {part}, which is unsolved");
        (Verdict::Changed, format!("error: {fault}; solve it, or delete its answer there"))
    } else if accept {
        snapshot::write(&path, &outcome.answers)?;
        (Verdict::Accepted, format!("recorded {file}"))
    } else if path.exists() {
        (Verdict::Changed, format!("error: the answers differ from {file}; {advice}"))
    } else {
        (Verdict::Missing, format!("error: there is no snapshot {file} of the answers; {advice}"))
    };
    Ok((verdict, Some(format!("{note}\n{changes}"))))
}
