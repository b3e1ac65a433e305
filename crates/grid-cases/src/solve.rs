//! Solves one case in this process, and reports each step as it ends.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use grid_core::text::ParseError;
use grid_core::{Answer, Context, Entry, Parsed};

use crate::answers::Answers;
use crate::case::Case;
use crate::guard::guarded;
use crate::settings::Settings;

/// The end of one step in solving a case.
pub enum Event {
    Parsed(Duration),
    /// The input could not be read or parsed, so no part runs.
    Refused(String),
    Part {
        part: u8,
        /// The answer, `None` if the part is unsolved, or why it failed.
        answer: Result<Option<String>, String>,
        time: Duration,
        /// The settings that the part never asked for, if that is known.
        unread: Option<Vec<String>>,
    },
}

/// What came of a case. A part that is unsolved, failed or was not asked for has no answer.
#[derive(Default)]
pub struct Outcome {
    pub answers: Answers,
    /// Why the parser, or a part, failed.
    pub errors: Vec<String>,
    pub parsed: bool,
    pub unsolved: [bool; 2],
    pub time: Duration,
    unread: Option<Vec<String>>,
}

impl Outcome {
    /// Solves a stored case, as its name says.
    pub fn of(puzzle: &Entry, case: &Case) -> Self {
        let mut outcome = Self::default();
        match case.settings(&Settings::default()).and_then(|own| Ok((own, case.read()?))) {
            Ok((settings, text)) => {
                solve(puzzle, case, &text, &settings, &|_, _| (), &mut |event| outcome.add(event));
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
            Event::Part { part, answer, time, unread } => {
                self.time += time;
                self.unsolved[usize::from(part - 1)] = answer == Ok(None);
                match answer {
                    Ok(answer) => self.answers.set(part, answer),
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
    progress: &(dyn Fn(u64, u64) + Sync),
    report: &mut dyn FnMut(Event),
) {
    let start = Instant::now();
    let input = match parse(puzzle, case, text) {
        Ok(input) => input,
        Err(error) => return report(Event::Refused(format!("{error:#}"))),
    };
    report(Event::Parsed(start.elapsed()));
    for part in settings.parts() {
        let context = settings.context().with_progress(progress);
        let start = Instant::now();
        let answer = solve_part(case, &*input, part, &context);
        let time = start.elapsed();
        let answer = answer.map(|answer| answer.text().map(str::to_owned));
        let unread = Some(context.unread_settings().map(str::to_owned).collect());
        report(Event::Part {
            part,
            answer: answer.map_err(|why| format!("{why:#}")),
            time,
            unread,
        });
    }
}

pub fn parse(puzzle: &Entry, case: &Case, text: &str) -> Result<Box<dyn Parsed>> {
    guarded(|| puzzle.parse(text)).map_err(|error| match error.downcast_ref::<ParseError>() {
        Some(fault) => {
            anyhow!("{}:{}:{}: {}", case.source(), fault.line(), fault.column(), fault.message())
        }
        None => error.context(case.source()),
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
