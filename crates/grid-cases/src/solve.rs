//! Solves one case in this process, and reports each step as it ends.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use grid_core::text::{Excerpt, ParseError};
use grid_core::{Answer, Entry, Parsed};
use grid_shell::complain;
use itertools::Itertools;

use crate::answers::Answers;
use crate::case::Case;
use crate::guard::guarded;
use crate::markdown::{ADVICE, left_out, without_markdown};
use crate::probe::{Defaults, Probe};
use crate::settings::Settings;

/// The end of one step in solving a case. The steps are parsing and each part.
pub enum Event {
    /// The time that parsing took, and the number of the puzzle's parts.
    Parsed(Duration, u8),
    /// The input could not be read or parsed, so no part runs.
    Refused(String),
    Part {
        part: u8,
        /// The answer, or why the part failed.
        answer: Result<Answer, String>,
        time: Duration,
        /// The settings that the part never asked for, if that is known.
        unread: Option<Vec<String>>,
        defaults: Defaults,
    },
}

/// The result of solving a case. A part that is unsolved, failed or was not asked for has no answer.
#[derive(Default)]
pub struct Outcome {
    pub answers: Answers,
    /// Why the parser, or a part, failed.
    pub errors: Vec<String>,
    /// The number of the puzzle's parts, once the input is parsed.
    pub parts: Option<u8>,
    /// What each part gave that ended without an answer.
    pub blanks: BTreeMap<u8, Answer>,
    pub time: Duration,
    unread: Option<Vec<String>>,
    defaults: Defaults,
}

impl Outcome {
    /// Solves a stored case, as its name says.
    pub fn of(puzzle: &Entry, case: &Case) -> Self {
        let mut outcome = Self::default();
        match case.settings(&Settings::default()).and_then(|own| Ok((own, case.read()?))) {
            Ok((settings, text)) => {
                solve(puzzle, case, &text, &settings, &Probe::default(), &mut |event| {
                    outcome.add(event)
                });
            }
            Err(error) => outcome.add(Event::Refused(format!("{error:#}"))),
        }
        outcome
    }

    pub fn add(&mut self, event: Event) {
        match event {
            // A case is parsed again for the part after one that crashed.
            Event::Parsed(..) if self.parts.is_some() => {}
            Event::Parsed(time, parts) => (self.parts, self.time) = (Some(parts), time),
            Event::Refused(why) => self.errors.push(why),
            Event::Part { part, answer, time, unread, defaults } => {
                self.time += time;
                self.defaults.extend(defaults);
                match answer {
                    Ok(answer) => match answer.text() {
                        Some(text) => self.answers.0.extend([(part, text.into())]),
                        None => self.blanks.extend([(part, answer)]),
                    },
                    Err(why) => self.errors.push(why),
                }
                match (&mut self.unread, unread) {
                    (Some(so_far), Some(unread)) => so_far.retain(|key| unread.contains(key)),
                    (None, unread) => self.unread = unread,
                    (Some(_), None) => {}
                }
            }
        }
    }

    /// Whether `part` ran to its end and gave no answer, or does not exist.
    pub fn lacks(&self, part: u8) -> bool {
        self.blanks.contains_key(&part) || self.parts.is_some_and(|count| part > count)
    }

    pub fn is_unsolved(&self, part: u8) -> bool {
        self.blanks.get(&part) == Some(&Answer::UNSOLVED)
    }

    /// Fails if `part` ran, and the puzzle turned out not to have it.
    pub fn check_exists(&self, puzzle: &str, part: Option<u8>) -> Result<(), String> {
        let absent = part.filter(|part| self.blanks.get(part) == Some(&Answer::NO_SUCH_PART));
        absent.map_or(Ok(()), |part| Err(format!("{puzzle} has no part {part}")))
    }

    /// For a case that went wrong, a note on the settings that it left at their defaults. Those
    /// are meant for the private input, and an example often needs others.
    pub fn note_on_defaults(&self, case: &Case) -> Option<String> {
        let first = self.defaults.keys().next().filter(|_| !case.is_private())?;
        let listed = self.defaults.iter().map(|(key, value)| match value {
            Some(value) => format!("{key}={value}"),
            None => key.clone(),
        });
        Some(format!(
            "note: {} ran with the defaults {}; other values go in a case's name, as in {}",
            case.source(),
            listed.format(", "),
            case.file_name_with(&format!("{first}=VALUE")),
        ))
    }

    /// The settings that no part asked for.
    pub fn unread(&self) -> &[String] {
        self.unread.as_deref().unwrap_or_default()
    }
}

/// Parses `text`, which is that of `case`, and solves the parts that `settings` ask for.
pub fn solve(
    puzzle: &Entry,
    case: &Case,
    text: &str,
    settings: &Settings,
    probe: &Probe,
    report: &mut dyn FnMut(Event),
) {
    let start = Instant::now();
    let progress = |done, total| probe.note_progress(done, total);
    let on_default = |key: &str, value: Option<&dyn Display>| probe.note_default(key, value);
    let solved = with_input(puzzle, case, text, settings, |input, place| {
        report(Event::Parsed(start.elapsed(), puzzle.parts()));
        for part in settings.parts(puzzle.parts()) {
            let context =
                settings.context().with_progress(&progress).with_default_report(&on_default);
            let start = Instant::now();
            let answer = guarded(|| input.part(part, &context));
            let time = start.elapsed();
            probe.note_progress(0, 0);
            let answer = answer.map_err(|error| failure(case, part, error, place));
            let (unread, defaults) = (Some(settings.unread(&context)), probe.defaults());
            report(Event::Part { part, answer, time, unread, defaults });
        }
        Ok(())
    });
    if let Err(error) = solved {
        report(Event::Refused(format!("{error:#}")));
    }
}

/// Parses `text` without any Markdown that was pasted around it, and calls `work` on the input.
pub fn with_input<T>(
    puzzle: &Entry,
    case: &Case,
    text: &str,
    settings: &Settings,
    work: impl FnOnce(&dyn Parsed, Placer) -> Result<T>,
) -> Result<T> {
    let in_file = |fault: ParseError| {
        format!("{}:{}:{}: {}", case.source(), fault.line(), fault.column(), fault.message())
    };
    let excerpt = without_markdown(text, settings)
        .map_err(|fault| anyhow!("{}; {ADVICE}", in_file(fault)))?;
    if let Some(excerpt) = &excerpt {
        complain(format!("note: {}: {}; {ADVICE}", case.source(), left_out(text, excerpt)));
    }
    let given = excerpt.as_ref().map_or(text, Excerpt::text);
    let place = |fault: ParseError| match &excerpt {
        Some(excerpt) => excerpt.locate(fault.placed_in(given)),
        None => fault.placed_in(given),
    };
    let input = guarded(|| puzzle.parse_borrowing(given)).map_err(|error| {
        let fault = error.downcast_ref().cloned().map(place);
        fault.map_or(error.context(case.source()), |fault| anyhow!(in_file(fault)))
    })?;
    work(&*input, &place)
}

/// Gives a fault its place in the file.
type Placer<'a> = &'a dyn Fn(ParseError) -> ParseError;

/// The message for a part's `error`. A puzzle without a parser reads its text in the parts.
fn failure(case: &Case, part: u8, mut error: anyhow::Error, place: Placer) -> String {
    if let Some(fault) = error.downcast_mut::<ParseError>() {
        *fault = place(fault.clone());
    }
    let advice = match error.downcast_ref() {
        Some(grid_core::Error::Budget { .. }) => "; `xtask run --budget STEPS` raises it",
        _ => "",
    };
    format!("{}: part {part}: {error:#}{advice}", case.source())
}
