//! Solves one case in this process, and reports each step as it ends.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use grid_core::text::{Excerpt, ParseError};
use grid_core::{Answer, Context, Entry, Parsed};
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
    Parsed(Duration),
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
    pub parsed: bool,
    pub unsolved: [bool; 2],
    /// Whether the puzzle turned out to have no second part.
    pub has_one_part: bool,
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
            Event::Parsed(_) if self.parsed => {}
            Event::Parsed(time) => (self.parsed, self.time) = (true, time),
            Event::Refused(why) => self.errors.push(why),
            Event::Part { part, answer, time, unread, defaults } => {
                self.time += time;
                self.unsolved[usize::from(part - 1)] = answer == Ok(Answer::UNSOLVED);
                self.has_one_part |= answer == Ok(Answer::NO_SUCH_PART);
                self.defaults.extend(defaults);
                match answer {
                    Ok(answer) => self.answers.set(part, answer.text().map(str::to_owned)),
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

    /// Whether `part` ran to its end and gave no answer.
    pub fn lacks(&self, part: u8) -> bool {
        self.unsolved[usize::from(part - 1)] || part == 2 && self.has_one_part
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
    let input = match parse(puzzle, case, text, settings) {
        Ok(input) => input,
        Err(error) => return report(Event::Refused(format!("{error:#}"))),
    };
    report(Event::Parsed(start.elapsed()));
    let progress = |done, total| probe.note_progress(done, total);
    let on_default = |key: &str, value: Option<&dyn Display>| probe.note_default(key, value);
    for part in settings.parts() {
        let context = settings.context().with_progress(&progress).with_default_report(&on_default);
        let start = Instant::now();
        let answer = solve_part(case, &*input, part, &context);
        let time = start.elapsed();
        probe.note_progress(0, 0);
        let unread = Some(settings.unread(&context));
        report(Event::Part {
            part,
            answer: answer.map_err(|why| format!("{why:#}")),
            time,
            unread,
            defaults: probe.defaults(),
        });
    }
}

/// Parses `text` without any Markdown that was pasted around it. An error has its place in the file.
pub fn parse(
    puzzle: &Entry,
    case: &Case,
    text: &str,
    settings: &Settings,
) -> Result<Box<dyn Parsed>> {
    let in_file = |fault: ParseError| {
        format!("{}:{}:{}: {}", case.source(), fault.line(), fault.column(), fault.message())
    };
    let excerpt = without_markdown(text, settings)
        .map_err(|fault| anyhow!("{}; {ADVICE}", in_file(fault)))?;
    if let Some(excerpt) = &excerpt {
        complain(format!("note: {}: {}; {ADVICE}", case.source(), left_out(text, excerpt)));
    }
    let parsed = guarded(|| puzzle.parse(excerpt.as_ref().map_or(text, Excerpt::text)));
    parsed.map_err(|error| match (error.downcast_ref::<ParseError>().cloned(), &excerpt) {
        (Some(fault), Some(excerpt)) => anyhow!(in_file(excerpt.locate(fault))),
        (Some(fault), None) => anyhow!(in_file(fault)),
        (None, _) => error.context(case.source()),
    })
}

pub fn solve_part(case: &Case, input: &dyn Parsed, part: u8, context: &Context) -> Result<Answer> {
    let result = guarded(|| if part == 1 { input.part1(context) } else { input.part2(context) });
    result.map_err(|error| {
        let advice = match error.downcast_ref() {
            Some(grid_core::Error::Budget { .. }) => "; `xtask run --budget STEPS` raises it",
            _ => "",
        };
        anyhow!("{}: part {part}: {error:#}{advice}", case.source())
    })
}
