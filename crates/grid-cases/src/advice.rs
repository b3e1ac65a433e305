//! What the user is told of a case that does not pass. Advice names that one case, so that
//! following it undoes no other check.

use grid_shell::{quoted, shown};
use itertools::Itertools;

use crate::answers::{Answers, PARTS};
use crate::case::Case;
use crate::diff::mismatches;
use crate::guesses::Guesses;
use crate::objections::{as_typed, is_own_input};
use crate::solve::Outcome;

/// Says how far each part has come, in a case that has no wrong answer.
pub fn on_progress(case: &Case, recorded: &Answers, outcome: &Outcome) -> String {
    let state = |part| {
        let words = match (recorded.part(part), outcome.answers.part(part)) {
            (Some(_), Some(_)) => "holds",
            (Some(_), None) => "is still unsolved",
            (None, Some(_)) if case.is_private() => "is new",
            (None, Some(_)) => "has no stated answer",
            (None, None) => return None,
        };
        Some(format!("part {part} {words}"))
    };
    let lack = if case.snapshot_in_force().exists() { "" } else { " has no snapshot yet" };
    let states = PARTS.into_iter().filter_map(state).join(", and ");
    let new = PARTS.into_iter().filter(|&part| recorded.part(part).is_none()).collect_vec();
    let values = mismatches(&Answers::default(), &outcome.answers.only(&new));
    format!("note: {}{lack}: {states}\n{values}", case.source()).trim_end().into()
}

/// An error for each answer that is known to be wrong, and for each picture among the `changed`
/// parts that may or may not show what the site has accepted.
pub fn on_objections(
    case: &Case,
    guesses: &Guesses,
    changed: &[u8],
    outcome: &Outcome,
) -> Vec<String> {
    let doubts = changed.iter().filter_map(|&part| {
        let (right, picture) = (guesses.accepted(part)?, outcome.answers.part(part)?);
        let command = accepting(case, &Answers::default(), outcome)?;
        as_typed(picture).is_none().then(|| {
            format!(
                "part {part}: the site accepted {right}, and this picture is not of known \
                 letters\n  if it shows {right}: {command} --force"
            )
        })
    });
    let objections = guesses.objections(&outcome.answers).into_iter().chain(doubts);
    objections.map(|objection| format!("error: {}: {objection}", case.source())).collect()
}

/// What to do about an answer to `part` that nothing confirms yet.
pub fn next_steps(
    case: &Case,
    part: u8,
    recorded: &Answers,
    outcome: &Outcome,
    can_send: bool,
) -> Vec<String> {
    let (puzzle, name) = (&case.puzzle, quoted(case.name()));
    if can_send && is_own_input(case) {
        return vec![format!("to send it: cargo xtask submit {puzzle} {part}")];
    }
    let state =
        format!("to state its answer: cargo xtask expect {puzzle} {name} --part{part} ANSWER");
    let accept =
        accepting(case, recorded, outcome).map(|it| format!("to record it as it is: {it}"));
    let rename = only_for(case, recorded);
    [state].into_iter().chain(accept).chain(rename).collect()
}

pub fn on_difference(case: &Case, recorded: &Answers, outcome: &Outcome) -> String {
    let (snapshot, changes) = (case.snapshot_in_force(), mismatches(recorded, &outcome.answers));
    let file = if snapshot.exists() {
        shown(&snapshot)
    } else {
        format!("the Output: of {}", case.source())
    };
    let error = format!("error: the answers differ from {file}\n{changes}");
    match accepting(case, recorded, outcome) {
        Some(command) => format!("{error}\n  only if the snapshot is wrong: {command}"),
        None => error,
    }
}

/// How to keep an example with just one `recorded` answer from running any other part.
pub fn only_for(case: &Case, recorded: &Answers) -> Option<String> {
    let [part] = recorded.parts()[..] else { return None };
    let renamed = case.file_name_with(&format!("part={part}"));
    (!case.is_private() && case.only_part().is_none())
        .then(|| format!("if the example is for part {part} only, rename it to {renamed}"))
}

/// The command that records the answers of just this case, unless it would refuse to drop one.
fn accepting(case: &Case, recorded: &Answers, outcome: &Outcome) -> Option<String> {
    let would_drop = recorded.parts().into_iter().any(|part| outcome.lacks(part));
    let filter = quoted(format!("{}.txt", case.title()));
    (!would_drop).then(|| format!("cargo xtask run-all {filter} --accept"))
}
