//! The answer that a LeetCode example states in its `Output:` line. It counts for part 1.

use anyhow::{Result, anyhow};
use grid_core::text::{Excerpt, StatedOutput, unwrap_markdown};

use crate::answers::Answers;
use crate::case::Case;
use crate::diff::mismatches;
use crate::settings::Settings;

/// What a case's `Output:` says of some answers. The default is for a case without one.
#[derive(Default)]
pub struct Stated {
    /// The stated answer. If the part gives the same value, it is spelled as the part spells it.
    pub answer: Answers,
    /// Why the part's answer is wrong, if it has one that differs.
    pub objection: Option<String>,
}

impl Stated {
    /// Settings may change an answer, so the `Output:` of a case that has any does not count.
    pub fn of(case: &Case, answers: &Answers) -> Result<Self> {
        let own = case.settings(&Settings::default())?;
        let has_settings = own.steps.is_some() || own.values.len() > own.keeps_markdown().into();
        // A pipe cannot be read a second time.
        if !case.path.is_file() || has_settings || !case.has_part(1) {
            return Ok(Self::default());
        }
        let text = case.read()?;
        let excerpt = unwrap_markdown(&text).ok();
        let inner = excerpt.as_ref().map(Excerpt::text).filter(|&inner| inner != text);
        let output =
            StatedOutput::of(&text).map_err(|fault| anyhow!("{}: {fault}", case.source()))?;
        let Some(output) = output.or_else(|| StatedOutput::of(inner?).ok()?) else {
            return Ok(Self::default());
        };
        let given = answers.only(&[1]);
        if given.part(1).is_some_and(|answer| output.is(answer)) {
            return Ok(Self { answer: given, objection: None });
        }
        let answer = Answers([(1, output.as_str().into())].into());
        let objection = (!given.is_empty()).then(|| {
            format!(
                "the answer differs from the example's Output:\n{}\n  if both are right, as when any \
                 order will do, change or delete that line",
                mismatches(&answer, &given)
            )
        });
        Ok(Self { answer, objection })
    }

    /// The `recorded` answers, and the stated one if they have none for its part.
    pub fn completing(&self, recorded: Answers) -> Answers {
        Answers(self.answer.0.clone().into_iter().chain(recorded.0).collect())
    }
}
