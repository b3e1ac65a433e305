//! What the site's verdicts say against the answers to a case.

use anyhow::Result;

use crate::answers::{Answers, PARTS, drawn_word, is_picture};
use crate::case::Case;
use crate::guesses::Guesses;
use crate::inputs::{GUESSES, Inputs};

impl Guesses {
    /// The verdicts that hold for `case`. A copy of the input with other settings has other
    /// answers, so it gets none.
    pub fn about(case: &Case) -> Result<Self> {
        // A pipe cannot be read a second time.
        if !case.path.is_file() || !case.path.with_file_name(GUESSES).exists() {
            return Ok(Self::default());
        }
        let is_copy = case.has_settings() && !is_own_input(case);
        if is_copy { Ok(Self::default()) } else { Self::read(case, &case.read()?) }
    }

    /// A sentence for each of the `answers` that is known to be wrong.
    pub fn objections(&self, answers: &Answers) -> Vec<String> {
        let objection = |part| {
            let answer = as_typed(answers.part(part)?)?;
            let why = self.objection(part, &answer)?;
            Some(format!("part {part}: {answer} is known to be wrong: {why}"))
        };
        PARTS.into_iter().filter_map(objection).collect()
    }
}

/// Whether `submit` would send an answer to `case`.
pub(crate) fn is_own_input(case: &Case) -> bool {
    let folder = case.path.ancestors().nth(2);
    let inputs = folder.and_then(|folder| Inputs::of_puzzle(folder, &case.puzzle).ok());
    inputs.is_some_and(|inputs| PARTS.iter().any(|&part| inputs.own_input(part) == Some(case)))
}

/// `answer` as the site would be given it, or `None` for a picture that only a person can read.
pub(crate) fn as_typed(answer: &str) -> Option<String> {
    if is_picture(answer) { drawn_word(answer) } else { Some(answer.trim().into()) }
}
