//! The test that puts every stored case through insta, so that `cargo insta review` works.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::Result;
use grid_core::Entry;

use crate::case::Case;
use crate::diff::mismatches;
use crate::guard::on_large_stack;
use crate::guesses::Guesses;
use crate::inputs::Inputs;
use crate::solve::Outcome;
use crate::stated::Stated;

/// Solves every case in `inputs/`, and calls `assert(folder, name, answers)` for each. That must
/// assert the insta snapshot `name` in `folder`. insta notes where its macro is written, so the
/// macro has to stand in the caller's workspace.
///
/// # Panics
///
/// After the last case, if any failed, or if `inputs/` holds something that no puzzle checks.
#[track_caller]
pub fn review(puzzles: &[&Entry], assert: impl Fn(&Path, &str, &str) + Sync) {
    let faults = on_large_stack(|| faults(puzzles, &assert));
    let faults = faults.unwrap_or_else(|error| vec![format!("{error:#}")]);
    assert!(faults.is_empty(), "{faults:#?}");
}

type Assertion<'a> = &'a dyn Fn(&Path, &str, &str);

fn faults(puzzles: &[&Entry], assert: Assertion) -> Result<Vec<String>> {
    let names = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.name()));
    let Inputs { cases, placeholders, strays, .. } = Inputs::scan(&Inputs::folder()?, &names)?;
    let mut faults = Vec::from_iter(strays.into_iter().map(|stray| stray.complaint));
    for puzzle in puzzles {
        for case in cases.iter().filter(|case| case.puzzle == puzzle.name()) {
            // Going on after a failure gives `cargo insta review` every change at once.
            if catch_unwind(AssertUnwindSafe(|| assert_case(puzzle, case, assert))).is_err() {
                faults.push(case.title());
            }
        }
    }
    if cases.is_empty() && placeholders.is_empty() && !puzzles.is_empty() {
        faults.push("there are no cases".into());
    }
    Ok(faults)
}

fn assert_case(puzzle: &Entry, case: &Case, assert: Assertion) {
    let Outcome { answers, errors, .. } = Outcome::of(puzzle, case);
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    // An answer that is known to be wrong must not be offered for review.
    let mut objections = Guesses::about(case).unwrap_or_default().objections(&answers);
    let stated = Stated::of(case, &answers).expect("the example is readable");
    objections.extend(stated.objection.clone());
    assert!(objections.is_empty(), "{}", objections.join("\n"));
    let (path, recorded) =
        (case.snapshot_path(), case.recorded().expect("the snapshot is readable"));
    let recorded = stated.completing(recorded);
    // insta would fail a snapshot that was typed by hand, or that holds a picture in place of its
    // letters. So insta sees such a snapshot only if it needs replacing.
    let as_insta_writes = format!("---\n{answers}\n");
    let is_plain = fs::read_to_string(&path).is_ok_and(|text| text.ends_with(&as_insta_writes));
    if is_plain || !mismatches(&recorded, &answers).is_empty() {
        assert(path.parent().expect("a case lies in a folder"), &case.name(), &answers.to_string());
    }
}
