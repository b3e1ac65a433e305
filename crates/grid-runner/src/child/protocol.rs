//! What a parent and its child say to each other.
//!
//! The request is the child's command line. The replies are lines of JSON on a socket. The child
//! starts each step only when the parent says so, which keeps what the two print in order.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::{Context, Result};
use grid_cases::{Case, Defaults, Event, Settings};
use grid_core::Answer;
use jzon::{JsonValue, array};

use super::measure::Timing;

/// The first argument of a child.
pub const FLAG: &str = "--as-child";
/// In place of a request, this has the child print the puzzles that have a third part.
pub const THIRD_PARTS: &str = "third-parts";
/// What the parent sends to have the child take its next step.
pub const GO_ON: [u8; 1] = *b"\n";

/// The work that a parent gives its child.
pub struct Request {
    pub case: Case,
    pub settings: Settings,
    /// Whether the case's text comes on standard input.
    pub piped: bool,
    /// Whether to go on to time the case.
    pub timed: bool,
}

/// A reply from the child.
pub enum Message {
    /// Sent several times a second, with the progress of the running part if it reports any.
    Alive {
        done: u64,
        total: u64,
        defaults: Defaults,
    },
    Event(Event),
    Timed(Timing),
}

impl Request {
    /// The command line of a child that is to reply to `address`.
    pub fn arguments(&self, address: &OsStr) -> [OsString; 4] {
        let Self { case, settings: Settings { steps, part, budget, values }, piped, timed } = self;
        let rest =
            array![case.puzzle.as_str(), *steps, *part, *budget, values.clone(), *piped, *timed];
        [FLAG.into(), address.into(), case.path.clone().into(), rest.to_string().into()]
    }

    /// Reads the arguments after [`FLAG`], and returns the address too.
    pub fn of_arguments(arguments: &[OsString]) -> Option<(Self, &OsStr)> {
        let [address, path, rest] = arguments else { return None };
        let rest = jzon::parse(rest.to_str()?).ok()?;
        let [puzzle, steps, part, budget, values, piped, timed] = rest.as_array()?.as_array()?;
        let values = values.entries().map(|(key, value)| Some((key.into(), text(value)?)));
        let settings = Settings {
            steps: steps.as_u64(),
            part: part.as_u8(),
            budget: budget.as_u64(),
            values: values.collect::<Option<_>>()?,
        };
        let case = Case { puzzle: text(puzzle)?, path: path.into() };
        Some((Self { case, settings, piped: piped.as_bool()?, timed: timed.as_bool()? }, address))
    }
}

impl Message {
    pub fn to_line(&self) -> String {
        let nanoseconds = |time: &Duration| time.as_nanos() as u64;
        let fields = match self {
            Self::Alive { done, total, defaults } => {
                array!["alive", *done, *total, defaults.clone()]
            }
            Self::Event(Event::Parsed(time, parts)) => array!["parsed", nanoseconds(time), *parts],
            Self::Event(Event::Refused(why)) => array!["refused", why.as_str()],
            Self::Event(Event::Part { part, answer, time, unread, defaults }) => {
                let (state, text) = match answer {
                    Err(why) => ("failed", why.as_str()),
                    Ok(answer) if *answer == Answer::NO_SUCH_PART => ("absent", ""),
                    Ok(answer) if *answer == Answer::NONE => ("none", ""),
                    Ok(answer) => answer.text().map_or(("unsolved", ""), |text| ("solved", text)),
                };
                array![
                    "part",
                    *part,
                    state,
                    text,
                    nanoseconds(time),
                    unread.clone(),
                    defaults.clone()
                ]
            }
            Self::Timed(Timing { medians, runs }) => {
                array!["timed", Vec::from_iter(medians.iter().map(nanoseconds)), *runs]
            }
        };
        format!("{fields}\n")
    }

    pub fn of_line(line: &[u8]) -> Result<Self> {
        let fields = str::from_utf8(line).ok().and_then(|line| jzon::parse(line).ok());
        let message = fields.and_then(Self::of_fields);
        message.context("the puzzle's process is of another version of xtask")
    }

    fn of_fields(fields: JsonValue) -> Option<Self> {
        let (kind, fields) = fields.as_array()?.split_first()?;
        let duration = |value: &JsonValue| value.as_u64().map(Duration::from_nanos);
        Some(match (kind.as_str()?, fields) {
            ("alive", [done, total, used]) => Self::Alive {
                done: done.as_u64()?,
                total: total.as_u64()?,
                defaults: defaults(used)?,
            },
            ("parsed", [time, parts]) => {
                Self::Event(Event::Parsed(duration(time)?, parts.as_u8()?))
            }
            ("refused", [why]) => Self::Event(Event::Refused(text(why)?)),
            ("part", [part, state, words, time, unread, used]) => Self::Event(Event::Part {
                part: part.as_u8()?,
                answer: match state.as_str()? {
                    "solved" => Ok(text(words)?.into()),
                    "unsolved" => Ok(Answer::UNSOLVED),
                    "none" => Ok(Answer::NONE),
                    "absent" => Ok(Answer::NO_SUCH_PART),
                    _ => Err(text(words)?),
                },
                time: duration(time)?,
                unread: unread.as_array().map(|keys| keys.iter().filter_map(text).collect()),
                defaults: defaults(used)?,
            }),
            ("timed", [medians, runs]) => {
                let medians = medians.as_array()?.iter().filter_map(duration).collect();
                Self::Timed(Timing { medians, runs: runs.as_u64()? })
            }
            _ => return None,
        })
    }
}

fn defaults(value: &JsonValue) -> Option<Defaults> {
    Some(value.as_object()?.iter().map(|(key, value)| (key.into(), text(value))).collect())
}

fn text(value: &JsonValue) -> Option<String> {
    value.as_str().map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_keeps_the_largest_count_and_any_text() {
        let values = [("\"é\\".into(), "\u{1b}\n😀".into())].into();
        let settings =
            Settings { steps: Some(u64::MAX), part: Some(2), budget: Some((1 << 63) + 1), values };
        let case = Case { puzzle: "day".into(), path: "a.txt".into() };
        let sent = Request { case, settings, piped: true, timed: false };
        let arguments = sent.arguments("address".as_ref());
        let (received, _) = Request::of_arguments(&arguments[1..]).unwrap();
        assert_eq!(received.settings, sent.settings);
    }
}
