//! What a parent and its child say to each other.
//!
//! The request is the child's command line. The replies are lines of JSON on its standard output,
//! each behind a mark that sets it apart from what the puzzle prints there.

use std::ffi::OsString;
use std::time::Duration;

use grid_cases::{Case, Event, Settings};
use serde_json::{Value, json};

use super::measure::Timing;

/// The first argument of a child.
pub const FLAG: &str = "--as-child";
const MARK: &str = "\u{1e}\u{0}xtask\u{1e}";

pub struct Request {
    pub case: Case,
    pub settings: Settings,
    /// Whether the case's text comes on standard input.
    pub piped: bool,
    /// Whether to go on to time the case.
    pub timed: bool,
}

pub enum Message {
    /// Sent several times a second, with the progress of the running part if it reports any.
    Alive {
        done: u64,
        total: u64,
    },
    Event(Event),
    Timed(Timing),
}

impl Request {
    pub fn arguments(&self) -> [OsString; 3] {
        let Self { case, settings: Settings { steps, part, budget, values }, piped, timed } = self;
        let rest = json!([case.puzzle, steps, part, budget, values, piped, timed]);
        [FLAG.into(), case.path.clone().into(), rest.to_string().into()]
    }

    /// Reads the arguments after [`FLAG`].
    pub fn of_arguments(arguments: &[OsString]) -> Option<Self> {
        let [path, rest] = arguments else { return None };
        let rest: Value = rest.to_str()?.parse().ok()?;
        let [puzzle, steps, part, budget, values, piped, timed] = rest.as_array()?.as_array()?;
        let values =
            values.as_object()?.iter().map(|(key, value)| Some((key.clone(), text(value)?)));
        let settings = Settings {
            steps: steps.as_u64(),
            part: part.as_u64().map(|part| part as u8),
            budget: budget.as_u64(),
            values: values.collect::<Option<_>>()?,
        };
        let case = Case { puzzle: text(puzzle)?, path: path.into() };
        Some(Self { case, settings, piped: piped.as_bool()?, timed: timed.as_bool()? })
    }
}

impl Message {
    pub fn to_line(&self) -> String {
        let nanoseconds = |time: &Duration| time.as_nanos() as u64;
        let fields = match self {
            Self::Alive { done, total } => json!(["alive", done, total]),
            Self::Event(Event::Parsed(time)) => json!(["parsed", nanoseconds(time)]),
            Self::Event(Event::Refused(why)) => json!(["refused", why]),
            Self::Event(Event::Part { part, answer, time, unread }) => {
                let (answer, error) = (answer.as_ref().ok(), answer.as_ref().err());
                json!(["part", part, answer, error, nanoseconds(time), unread])
            }
            Self::Timed(Timing { medians, runs }) => {
                json!(["timed", medians.each_ref().map(nanoseconds), runs])
            }
        };
        format!("{MARK}{fields}\n")
    }

    /// Splits a line of a child's output into what the puzzle printed and the message after it.
    pub fn in_line(line: &str) -> (&str, Option<Self>) {
        match line.split_once(MARK) {
            Some((printed, fields)) => (printed, fields.parse().ok().and_then(Self::of_fields)),
            None => (line, None),
        }
    }

    fn of_fields(fields: Value) -> Option<Self> {
        let (kind, fields) = fields.as_array()?.split_first()?;
        let duration = |value: &Value| value.as_u64().map(Duration::from_nanos);
        Some(match (kind.as_str()?, fields) {
            ("alive", [done, total]) => {
                Self::Alive { done: done.as_u64()?, total: total.as_u64()? }
            }
            ("parsed", [time]) => Self::Event(Event::Parsed(duration(time)?)),
            ("refused", [why]) => Self::Event(Event::Refused(text(why)?)),
            ("part", [part, answer, error, time, unread]) => Self::Event(Event::Part {
                part: part.as_u64()? as u8,
                answer: text(error).map_or(Ok(text(answer)), Err),
                time: duration(time)?,
                unread: unread.as_array().map(|keys| keys.iter().filter_map(text).collect()),
            }),
            ("timed", [medians, runs]) => {
                let medians: Vec<_> = medians.as_array()?.iter().filter_map(duration).collect();
                Self::Timed(Timing { medians: medians.try_into().ok()?, runs: runs.as_u64()? })
            }
            _ => return None,
        })
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}
