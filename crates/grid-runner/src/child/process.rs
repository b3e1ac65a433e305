//! A running child, as its parent sees it.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_shell::Progress;

use super::protocol::{Message, Request};

/// How often a wait looks at the clock and at the order to stop.
const PATIENCE: Duration = Duration::from_millis(20);
/// A puzzle that prints faster than the terminal takes it waits once this many lines are queued.
const QUEUED_LINES: usize = 256;

/// How a child is looked after.
#[derive(Clone, Copy, Default)]
pub struct Oversight<'a> {
    /// For parsing, and again for each part.
    pub timeout: Option<Duration>,
    /// Ends the child as soon as it is true.
    pub stop: Option<&'a AtomicBool>,
    /// Whether standard output is kept free of what the puzzle prints.
    pub prints_to_stderr: bool,
}

/// Dropping it kills the child.
pub struct Process {
    child: Child,
    lines: Receiver<Vec<u8>>,
}

impl Process {
    /// Starts `program` on `request`, with `text` as its standard input if there is any.
    pub fn start(program: &Path, request: &Request, text: Option<Arc<String>>) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(request.arguments()).stdout(Stdio::piped());
        command.stdin(if text.is_some() { Stdio::piped() } else { Stdio::inherit() });
        let mut child =
            command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        if let Some((mut stdin, text)) = child.stdin.take().zip(text) {
            thread::spawn(move || stdin.write_all(text.as_bytes()));
        }
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
        thread::spawn(move || {
            loop {
                let mut line = Vec::new();
                let ended = stdout.read_until(b'\n', &mut line).unwrap_or(0) == 0;
                if ended || sender.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, lines })
    }

    /// Waits for the child to end a step. Meanwhile it passes on what the puzzle prints, and
    /// shows its progress under `label`.
    pub fn next(&mut self, label: &str, oversight: Oversight) -> Result<Message> {
        let (progress, start) = (Progress::new(label), Instant::now());
        progress.during(|| {
            loop {
                let line = match self.lines.recv_timeout(PATIENCE) {
                    Ok(line) => line,
                    Err(RecvTimeoutError::Timeout) => Vec::new(),
                    Err(RecvTimeoutError::Disconnected) => return Err(self.cause_of_death()),
                };
                let line = String::from_utf8_lossy(&line);
                let (printed, message) = Message::in_line(&line);
                pass_on(printed, oversight.prints_to_stderr);
                match message {
                    Some(Message::Alive { done, total }) if total > 0 => {
                        progress.report(done, total)
                    }
                    Some(Message::Alive { .. }) | None => {}
                    Some(message) => return Ok(message),
                }
                if let Some(limit) = oversight.timeout.filter(|&limit| start.elapsed() > limit) {
                    bail!("timed out: no answer within the timeout of {} s", limit.as_secs_f64());
                }
                ensure!(
                    !oversight.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)),
                    "stopped"
                );
            }
        })
    }

    fn cause_of_death(&mut self) -> anyhow::Error {
        match self.child.wait() {
            Err(error) => error.into(),
            // Windows reports a crash as a negative exit code.
            Ok(status) => match status.code().filter(|&code| code >= 0) {
                Some(code) => anyhow!("the puzzle called exit, with code {code}"),
                None => anyhow!(
                    "the puzzle crashed ({status}), as after a stack overflow or without memory"
                ),
            },
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A failure here is left for the command to find, when it prints its own results.
fn pass_on(printed: &str, to_stderr: bool) {
    let out: &mut dyn Write = if to_stderr { &mut io::stderr() } else { &mut io::stdout() };
    let _ = out.write_all(printed.as_bytes()).and_then(|()| out.flush());
}
