//! Solves each case in a process of its own, so that a hang, a stack overflow or a call to `exit`
//! ends only that process. It is called the child, and the xtask that starts it is its parent.

mod channel;
mod measure;
mod process;
mod protocol;
mod serve;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use grid_cases::{Case, Event, Outcome, Settings};
use grid_launcher::Kept;
use grid_shell::WrongCall;
use itertools::Itertools;

pub use measure::Timing;
pub use process::Oversight;
use process::Process;
pub use protocol::FLAG;
use protocol::{Message, Request, THIRD_PARTS};
pub use serve::solve;

/// The puzzles in `program` that have a third part. A table needs them before any case has run.
pub fn with_third_part(program: &Path) -> Vec<String> {
    let listed = Command::new(program).args([FLAG, THIRD_PARTS]).output();
    let names = listed.map(|it| it.stdout).unwrap_or_default();
    String::from_utf8_lossy(&names).lines().map(String::from).collect()
}

/// A case, and the program that holds its puzzle.
pub struct Job<'a> {
    pub program: &'a Kept,
    pub case: &'a Case,
    /// Settings from the command line, which replace those in the case's name.
    pub overrides: &'a Settings,
    pub oversight: Oversight<'a>,
}

impl Job<'_> {
    /// Solves the case, and tells `on_event` of each step as it ends.
    pub fn solve(&self, on_event: &mut dyn FnMut(&Event)) -> Outcome {
        let mut outcome = Outcome::default();
        let mut report = |event| {
            on_event(&event);
            outcome.add(event);
        };
        if let Err(error) = self.solve_parts(&mut report) {
            report(Event::Refused(format!("{error:#}")));
        }
        outcome
    }

    fn solve_parts(&self, report: &mut dyn FnMut(Event)) -> Result<()> {
        let (mut request, text) = self.prepare(false)?;
        let (process, count) = self.start(&request, text.clone(), report)?;
        let mut running = Some(process);
        for part in request.settings.parts(count) {
            let mut process = match running.take() {
                Some(process) => process,
                // After a crash, each part that is still to come gets a process of its own.
                None => {
                    request.settings.part = Some(part);
                    self.start(&request, text.clone(), report)?.0
                }
            };
            let start = Instant::now();
            match self.await_part(&mut process, part) {
                Ok(event) => {
                    report(event);
                    running = request.settings.part.is_none().then_some(process);
                }
                Err(error) => {
                    let defaults = process.defaults.clone();
                    drop(process);
                    let (answer, time) = (Err(format!("{error:#}")), start.elapsed());
                    report(Event::Part { part, answer, time, unread: None, defaults });
                }
            }
        }
        Ok(())
    }

    /// Solves the case once, and then again and again to time it.
    pub fn time(&self) -> Result<(Outcome, Timing)> {
        let (request, text) = self.prepare(true)?;
        let mut outcome = Outcome::default();
        let (mut process, count) = self.start(&request, text, &mut |event| outcome.add(event))?;
        for part in request.settings.parts(count) {
            outcome.add(self.await_part(&mut process, part)?);
            self.ensure_success(&outcome)?;
        }
        let beyond = request.settings.part.filter(|&part| part > count);
        outcome.check_exists(&self.case.puzzle, beyond).map_err(WrongCall)?;
        match process.next(&self.case.title(), self.oversight) {
            Ok(Message::Timed(timing)) => Ok((outcome, timing)),
            other => Err(self.failure(other, "timing")),
        }
    }

    /// Fails with the errors of `outcome`, if it has any.
    pub fn ensure_success(&self, outcome: &Outcome) -> Result<()> {
        if outcome.errors.is_empty() {
            return Ok(());
        }
        bail!(outcome.errors.iter().chain(&outcome.note_on_defaults(self.case)).join("\n"))
    }

    /// The request, and the input's text if a child could not read it for itself. Otherwise the
    /// child keeps our standard input, for a puzzle that asks questions.
    fn prepare(&self, timed: bool) -> Result<(Request, Option<Arc<String>>)> {
        let (case, settings) = (self.case.clone(), self.case.settings(self.overrides)?);
        let piped = case.is_stdin() || !case.path.is_file();
        let text = piped.then(|| case.read().map(Arc::new)).transpose()?;
        Ok((Request { case, settings, piped, timed }, text))
    }

    /// Starts a child, and waits until it has parsed the input. Also gives the number of parts.
    fn start(
        &self,
        request: &Request,
        text: Option<Arc<String>>,
        report: &mut dyn FnMut(Event),
    ) -> Result<(Process, u8)> {
        let mut process = Process::start(self.program.path(), request, text, self.oversight)
            .with_context(|| self.case.source())?;
        match process.next(&self.case.title(), self.oversight) {
            Ok(Message::Event(event @ Event::Parsed(_, count))) => {
                report(event);
                Ok((process, count))
            }
            other => Err(self.failure(other, "parsing")),
        }
    }

    fn await_part(&self, process: &mut Process, part: u8) -> Result<Event> {
        match process.next(&format!("{} part {part}", self.case.title()), self.oversight) {
            Ok(Message::Event(event @ Event::Part { .. })) => Ok(event),
            other => Err(self.failure(other, &format!("part {part}"))),
        }
    }

    /// The error to report when the child's reply to `step` was `instead` of the expected one.
    fn failure(&self, instead: Result<Message>, step: &str) -> anyhow::Error {
        match instead {
            Ok(Message::Event(Event::Refused(why))) => anyhow!(why),
            Ok(_) => {
                anyhow!(
                    "{}: {step}: the puzzle's process sent an unexpected reply",
                    self.case.source()
                )
            }
            Err(why) => anyhow!("{}: {step}: {why:#}", self.case.source()),
        }
    }
}
