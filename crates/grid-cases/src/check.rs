//! The test that each puzzle crate has.

use anyhow::{Result, ensure};
use grid_core::Entry;
use grid_shell::printable;

use crate::guard::on_large_stack;
use crate::inputs::Inputs;
use crate::solve::Outcome;
use crate::verdict::Judge;

/// Solves every case that `inputs/` holds for `puzzle`, and compares each with its snapshot.
///
/// # Panics
///
/// If `cargo xtask run-all` would fail one of them, or if the puzzle has no input at all.
#[track_caller]
pub fn check(puzzle: &Entry) {
    let faults = on_large_stack(|| faults(puzzle));
    let faults = faults.unwrap_or_else(|error| vec![format!("error: {error:#}")]);
    assert!(faults.is_empty(), "{}", printable(&faults.join("\n")));
}

fn faults(puzzle: &Entry) -> Result<Vec<String>> {
    let name = puzzle.name();
    let Inputs { cases, placeholders, strays, .. } = Inputs::of_puzzle(&Inputs::folder()?, name)?;
    ensure!(!cases.is_empty() || !placeholders.is_empty(), "there are no cases in inputs/{name}");
    let found = cases.iter().map(|case| Judge::default().judge(case, &Outcome::of(puzzle, case)));
    let notes = found.filter(|finding| !finding.verdict.passes()).flat_map(|finding| finding.notes);
    Ok(notes.chain(strays.iter().map(|stray| format!("error: {}", stray.complaint))).collect())
}
