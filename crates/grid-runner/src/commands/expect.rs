//! `expect`: states a case's answers before the code exists.

use anyhow::{Result, ensure};
use grid_cases::{Answers, Case, Guesses, Inputs, Settings, diff, shown};
use grid_shell::{WrongCall, complain};

use crate::workspace::lock_answers;

pub fn expect(case: &Case, stated: &Answers) -> Result<bool> {
    let parts = case.settings(&Settings::default())?.parts();
    for part in (1..=2).filter(|&part| stated.part(part).is_some()) {
        let fault = format!("{} is for part {} only", case.title(), parts[0]);
        ensure!(parts.contains(&part), WrongCall(fault));
    }
    let _lock = lock_answers(&Inputs::folder()?, &case.puzzle)?;
    record(case, stated)?;
    let objections = Guesses::about(case).unwrap_or_default().objections(stated);
    objections.iter().for_each(|objection| complain(format!("warning: {objection}")));
    Ok(true)
}

/// Writes `answers` to the case's snapshot, which keeps its answer to any other part. The
/// caller holds the [lock](lock_answers).
pub fn record(case: &Case, answers: &Answers) -> Result<()> {
    let (path, old) = (case.snapshot_path(), case.recorded()?);
    let new = Answers([1, 2].map(|part| answers.part(part).or(old.part(part)).map(str::to_owned)));
    case.record(&new)?;
    let changes = diff(&old, &new);
    complain(format!("recorded {}\n{changes}", shown(&path)).trim_end());
    Ok(())
}
