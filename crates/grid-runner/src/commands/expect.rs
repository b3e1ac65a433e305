//! `expect`: states a case's answers before the code exists.

use anyhow::{Result, ensure};
use grid_cases::{Answers, Case, Settings, diff, shown, snapshot};
use grid_shell::{WrongCall, complain};

pub fn expect(case: &Case, stated: &Answers) -> Result<bool> {
    let parts = case.settings(&Settings::default())?.parts();
    for part in (1..=2).filter(|&part| stated.part(part).is_some()) {
        let fault = format!("{} is for part {} only", case.title(), parts[0]);
        ensure!(parts.contains(&part), WrongCall(fault));
    }
    let _lock = case.lock()?;
    record(case, stated).map(|()| true)
}

/// Writes `answers` to the case's snapshot, which keeps its answer to any other part. The
/// caller holds the [lock](Case::lock).
pub fn record(case: &Case, answers: &Answers) -> Result<()> {
    let path = case.snapshot_path();
    let old = snapshot::read(&path)?.unwrap_or_default();
    let new = Answers([1, 2].map(|part| answers.part(part).or(old.part(part)).map(str::to_owned)));
    snapshot::write(&path, &new)?;
    let changes = diff(&old, &new);
    complain(format!("recorded {}\n{changes}", shown(&path)).trim_end());
    Ok(())
}
