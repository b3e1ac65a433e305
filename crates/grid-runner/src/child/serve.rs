//! The child's side: solves the case that it was asked to, and reports on it.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use grid_cases::{Event, Probe, on_large_stack};
use grid_core::Entry;

use super::channel::{self, Stream};
use super::measure::measure;
use super::protocol::{GO_ON, Message, Request, THIRD_PARTS};
use crate::registry::entry_among;

const HEARTBEAT: Duration = Duration::from_millis(100);
/// How long a reply waits for the puzzle's last half line to be printed.
const FLUSHING: Duration = Duration::from_millis(500);

/// The connection to the parent. This process ends as soon as that fails, so the heartbeat keeps
/// it from outliving its parent, however the parent died.
struct Parent {
    stream: Stream,
    /// Keeps a heartbeat out of the middle of a long answer.
    writing: Mutex<()>,
}

/// Solves the case that the commands have started this process for, which is of one of `puzzles`.
pub fn solve(puzzles: &[&'static Entry]) -> ExitCode {
    grid_shell::exit_code(serve(puzzles, &Vec::from_iter(env::args_os().skip(2))))
}

fn serve(puzzles: &[&'static Entry], arguments: &[OsString]) -> Result<bool> {
    if arguments == [THIRD_PARTS] {
        puzzles.iter().filter(|it| it.parts() == 3).for_each(|it| println!("{}", it.name()));
        return Ok(true);
    }
    let (request, address) =
        Request::of_arguments(arguments).context("this xtask is of another version")?;
    let parent = Arc::new(Parent { stream: channel::connect(address)?, writing: Mutex::new(()) });
    let probe = Arc::new(Probe::default());
    let shared = (Arc::clone(&parent), Arc::clone(&probe));
    thread::spawn(move || {
        let (parent, probe) = shared;
        loop {
            thread::sleep(HEARTBEAT);
            let [done, total] = probe.progress();
            parent.send(Message::Alive { done, total, defaults: probe.defaults() });
        }
    });
    parent.await_turn();
    if let Err(error) = on_large_stack(|| answer(puzzles, &request, &parent, &probe)) {
        parent.end_step(Message::Event(Event::Refused(format!("{error:#}"))));
    }
    Ok(true)
}

fn answer(
    puzzles: &[&'static Entry],
    request: &Request,
    parent: &Parent,
    probe: &Probe,
) -> Result<()> {
    let Request { case, settings, piped, timed } = request;
    let puzzle = entry_among(puzzles, &case.puzzle)?;
    let text = if *piped { io::read_to_string(io::stdin())? } else { case.read()? };
    let begun = Instant::now();
    let mut report = |event| parent.end_step(Message::Event(event));
    grid_cases::solve(puzzle, case, &text, settings, probe, &mut report);
    if *timed {
        let timing = measure(puzzle, &text, settings, begun);
        parent.end_step(Message::Timed(timing.with_context(|| case.source())?));
    }
    Ok(())
}

impl Parent {
    /// Reports the end of a step, and returns when the parent wants another.
    fn end_step(&self, message: Message) {
        flush_output();
        self.send(message);
        self.await_turn();
    }

    fn send(&self, message: Message) {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        if (&self.stream).write_all(message.to_line().as_bytes()).is_err() {
            process::exit(1);
        }
    }

    fn await_turn(&self) {
        if (&self.stream).read_exact(&mut { GO_ON }).is_err() {
            process::exit(1);
        }
    }
}

/// Flushes standard output from another thread, because the puzzle may hold its lock for good.
fn flush_output() {
    static IS_FLUSHING: AtomicBool = AtomicBool::new(false);
    if IS_FLUSHING.swap(true, Relaxed) {
        return;
    }
    let (flushing, flushed) = mpsc::channel::<()>();
    thread::spawn(move || {
        let _ = io::stdout().flush();
        IS_FLUSHING.store(false, Relaxed);
        drop(flushing);
    });
    let _ = flushed.recv_timeout(FLUSHING);
}
