//! The child's side: solves the case that it was asked to, and reports on it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result};
use grid_cases::{Event, on_large_stack};

use super::measure::measure;
use super::protocol::{Message, Request};
use crate::registry::Registry;

const HEARTBEAT: Duration = Duration::from_millis(100);

/// The steps that the running part has done, and those that it has in all.
static PROGRESS: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];

pub fn serve(registry: &Registry, arguments: &[OsString]) -> Result<bool> {
    let request = Request::of_arguments(arguments).context("this xtask is of another version")?;
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            let [done, total] = PROGRESS.each_ref().map(|count| count.load(Relaxed));
            send(Message::Alive { done, total });
        }
    });
    if let Err(error) = on_large_stack(|| answer(registry, &request)) {
        send(Message::Event(Event::Refused(format!("{error:#}"))));
    }
    Ok(true)
}

fn answer(registry: &Registry, Request { case, settings, piped, timed }: &Request) -> Result<()> {
    let puzzle = registry.entry(&case.puzzle)?;
    let text = if *piped { io::read_to_string(io::stdin())? } else { case.read()? };
    let begun = Instant::now();
    grid_cases::solve(puzzle, case, &text, settings, &note_progress, &mut |event| {
        note_progress(0, 0);
        let has_failed = matches!(event, Event::Refused(_) | Event::Part { answer: Err(_), .. });
        send(Message::Event(event));
        if has_failed && *timed {
            process::exit(0);
        }
    });
    if *timed {
        let timing = measure(puzzle, &text, settings, begun).with_context(|| case.source())?;
        send(Message::Timed(timing));
    }
    Ok(())
}

fn note_progress(done: u64, total: u64) {
    PROGRESS[0].store(done, Relaxed);
    PROGRESS[1].store(total, Relaxed);
}

/// Ends this process if nobody listens. With the heartbeat, that keeps a child from outliving its
/// parent, however the parent died.
fn send(message: Message) {
    if io::stdout().write_all(message.to_line().as_bytes()).is_err() {
        process::exit(1);
    }
}
