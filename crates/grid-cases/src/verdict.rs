//! Compares the outcome of a case with its snapshot, with its `Output:`, and with what the site has
//! said.

use std::iter;

use anyhow::{Result, ensure};
use grid_shell::shown;
use itertools::Itertools;

use crate::answers::PARTS;
use crate::case::Case;
use crate::diff::{diff, mismatches};
use crate::guesses::Guesses;
use crate::solve::Outcome;
use crate::stated::Stated;
use crate::{advice, snapshot};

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

/// Why a case fails although none of its answers is wrong.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Pending {
    /// A part has an answer, and none is on record.
    New,
    /// A part has an answer on record, and is not written yet.
    Unsolved,
}

/// The result of [`Judge::judge`].
pub struct Finding {
    pub verdict: Verdict,
    pub pending: Option<Pending>,
    /// Messages on what went wrong, what was recorded, or what to do next.
    pub notes: Vec<String>,
}

impl Finding {
    pub fn new(verdict: Verdict, notes: impl IntoIterator<Item = String>) -> Self {
        Self { verdict, pending: None, notes: notes.into_iter().collect() }
    }
}

/// How cases are judged. The default changes no file.
#[derive(Clone, Copy, Default)]
pub struct Judge {
    /// Whether to record new and changed answers.
    pub accept: bool,
    /// Whether to record them even against the site's verdicts or the case's `Output:`.
    pub force: bool,
    /// Whether `submit` can send the puzzle's answers.
    pub is_for_site: bool,
}

impl Judge {
    pub fn judge(self, case: &Case, outcome: &Outcome) -> Finding {
        let mut finding = match outcome.errors.is_empty() {
            true => (self.with_guesses(case, outcome))
                .unwrap_or_else(|why| Finding::new(Verdict::Error, [format!("error: {why:#}")])),
            false => failure(case, outcome),
        };
        if matches!(finding.verdict, Verdict::Changed | Verdict::Error) && finding.pending.is_none()
        {
            finding.notes.extend(outcome.note_on_defaults(case));
        }
        finding.notes.extend(case.warning_on_inheritance());
        finding
    }

    fn with_guesses(self, case: &Case, outcome: &Outcome) -> Result<Finding> {
        match Guesses::about(case) {
            Ok(guesses) => self.compare(case, outcome, &guesses),
            // The file may hold a verdict that recording would go against.
            Err(why) if self.accept && !self.force && case.is_private() => Err(why),
            Err(why) => {
                let mut finding = self.compare(case, outcome, &Guesses::default())?;
                finding.notes.push(format!("warning: {why:#}"));
                Ok(finding)
            }
        }
    }

    fn compare(self, case: &Case, outcome: &Outcome, guesses: &Guesses) -> Result<Finding> {
        let is_beyond = case.only_part() > outcome.parts;
        ensure!(!is_beyond, "{}: {} has no part 3", case.source(), case.puzzle);
        let (path, answers) = (case.snapshot_in_force(), &outcome.answers);
        let stated = Stated::of(case, answers)?;
        let own = case.recorded()?;
        let recorded = match self.accept && !outcome.lacks(1) {
            true => own.clone(),
            false => stated.completing(own.clone()),
        };
        let differs =
            |part| !mismatches(&recorded.only(&[part]), &answers.only(&[part])).is_empty();
        let changed = PARTS.into_iter().filter(|&part| differs(part)).collect_vec();
        let is_unwritten = changed.iter().any(|&part| outcome.lacks(part));
        let is_stated = path.exists() || changed.contains(&1) && !stated.answer.is_empty();
        let failing = if is_stated { Verdict::Changed } else { Verdict::Missing };

        let mut objections = advice::on_objections(case, guesses, &changed, outcome);
        objections
            .extend(stated.objection.iter().map(|it| format!("error: {}: {it}", case.source())));
        if !objections.is_empty() && (!self.force || changed.is_empty() || is_unwritten) {
            let changes = mismatches(&own, &answers.only(&own.parts()));
            let refusal = "note: nothing was recorded; --force overrides that".to_owned();
            let notes = objections.into_iter().chain(Some(changes).filter(|it| !it.is_empty()));
            let mut notes = notes.chain((self.accept && !changed.is_empty()).then_some(refusal));
            return Ok(Finding::new(failing, [notes.join("\n")]));
        }
        if changed.is_empty() {
            if self.accept && path != case.snapshot_path() {
                case.record(&recorded)?;
            } else if self.accept {
                snapshot::discard_proposal(&path)?;
            }
            let verdict = if recorded.is_empty() { Verdict::Unsolved } else { Verdict::Ok };
            return Ok(Finding::new(verdict, []));
        }
        if self.accept && !is_unwritten {
            case.record(answers)?;
            let note =
                format!("recorded {}\n{}", shown(&case.snapshot_path()), diff(&recorded, answers));
            let warnings = guesses.objections(answers).into_iter().map(|it| {
                format!("warning: {it}; the case fails while {} says so", guesses.source())
            });
            let contradiction =
                stated.objection.map(|it| format!("warning: {it}, or the case fails"));
            let notes = [note].into_iter().chain(warnings).chain(contradiction);
            return Ok(Finding::new(Verdict::Accepted, notes));
        }

        let is_new = |part: u8| recorded.part(part).is_none();
        let is_pending = |&part: &u8| is_new(part) || outcome.is_unsolved(part);
        if !changed.iter().all(is_pending) {
            return Ok(Finding::new(failing, [advice::on_difference(case, &recorded, outcome)]));
        }
        let new = changed.iter().copied().find(|&part| is_new(part));
        let steps = new.into_iter().flat_map(|part| {
            let can_send = self.is_for_site && part < 3 && guesses.accepted(part).is_none();
            advice::next_steps(case, part, &recorded, outcome, can_send)
        });
        let note =
            iter::once(advice::on_progress(case, &recorded, outcome)).chain(steps).join("\n  ");
        let pending = Some(new.map_or(Pending::Unsolved, |_| Pending::New));
        Ok(Finding { verdict: failing, pending, notes: vec![note] })
    }
}

/// The finding for a case that did not run to its end.
fn failure(case: &Case, outcome: &Outcome) -> Finding {
    let errors = outcome.errors.iter().map(|why| format!("error: {why}"));
    let recorded = case.recorded().unwrap_or_default();
    let has_answered = recorded.parts().iter().all(|&part| outcome.answers.part(part).is_some());
    let hint = advice::only_for(case, &recorded).filter(|_| has_answered);
    Finding::new(Verdict::Error, errors.chain(hint.map(|hint| format!("note: {hint}"))))
}
