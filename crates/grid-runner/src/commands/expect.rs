//! `expect`: states a case's answers before the code exists.

use anyhow::{Result, ensure};
use grid_cases::{Answers, Case, Guesses, Inputs, Settings, Stated, diff, shown};
use grid_shell::{WrongCall, complain};

use crate::workspace::lock_answers;

pub fn expect(case: &Case, stated: &Answers) -> Result<bool> {
    if let Some(only) = case.settings(&Settings::default())?.part {
        let fault = format!("{} is for part {only} only", case.title());
        ensure!(stated.parts() == [only], WrongCall(fault));
    }
    let _lock = lock_answers(&Inputs::folder()?, &case.puzzle)?;
    record(case, stated)?;
    let mut objections = Guesses::about(case).unwrap_or_default().objections(stated);
    objections.extend(Stated::of(case, stated).unwrap_or_default().objection);
    objections.iter().for_each(|objection| complain(format!("warning: {objection}")));
    Ok(true)
}

/// Writes `answers` to the case's snapshot, which keeps its answer to any other part. The
/// caller holds the [lock](lock_answers).
pub fn record(case: &Case, answers: &Answers) -> Result<()> {
    let (path, old) = (case.snapshot_path(), case.recorded()?);
    let new = Answers(old.0.clone().into_iter().chain(answers.0.clone()).collect());
    case.record(&new)?;
    let changes = diff(&old, &new);
    complain(format!("recorded {}\n{changes}", shown(&path)).trim_end());
    Ok(())
}
