//! A running child, as its parent sees it.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_cases::Defaults;
use grid_shell::Progress;

use super::channel::{self, Listener, Stream};
use super::protocol::{GO_ON, Message, Request};

/// How often a parent that waits for a reply checks the timeout and [`Oversight::stop`].
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// How often the parent checks whether a new child has connected.
const CONNECT_INTERVAL: Duration = Duration::from_micros(200);

/// When the parent ends a child early, and where the child's output goes.
#[derive(Clone, Copy, Default)]
pub struct Oversight<'a> {
    /// The time allowed for parsing, and again for each part.
    pub timeout: Option<Duration>,
    /// Ends the child as soon as it returns true.
    pub stop: Option<&'a dyn Fn() -> bool>,
    /// Whether standard output is kept free of what the puzzle prints.
    pub prints_to_stderr: bool,
}

impl Oversight<'_> {
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    /// Fails if a step that began at `start` must end now.
    fn check(&self, start: Instant) -> Result<()> {
        if let Some(limit) = self.timeout.filter(|&limit| start.elapsed() > limit) {
            bail!("timed out: no answer within the timeout of {} s", limit.as_secs_f64());
        }
        ensure!(!self.is_stopped(), "stopped");
        Ok(())
    }
}

/// A child process and the socket on which it replies. Dropping this kills the child.
pub struct Process {
    child: Killed,
    stream: Stream,
    /// The lines that the child has sent. This closes when the socket does.
    replies: Receiver<Vec<u8>>,
    /// The defaults that the puzzle had used at its last heartbeat.
    pub defaults: Defaults,
}

/// A child that is killed when this is dropped.
struct Killed(Child);

impl Process {
    /// Starts `program` on `request`, with `text` as its standard input if there is any. What the
    /// puzzle prints goes straight to our own streams, so none of it is held in memory.
    pub fn start(
        program: &Path,
        request: &Request,
        text: Option<Arc<String>>,
        oversight: Oversight,
    ) -> Result<Self> {
        let listener =
            channel::listen().context("cannot open a socket for the puzzle's process")?;
        let mut command = Command::new(program);
        command.args(request.arguments(&listener.address));
        command.stdin(if text.is_some() { Stdio::piped() } else { Stdio::inherit() });
        if oversight.prints_to_stderr {
            command.stdout(io::stderr());
        }
        let child = command.spawn().with_context(|| format!("cannot start {}", program.display()));
        let mut child = Killed(child?);
        if let Some((mut stdin, text)) = child.0.stdin.take().zip(text) {
            thread::spawn(move || stdin.write_all(text.as_bytes()));
        }
        let stream = child.await_connection(&listener, oversight)?;
        stream.set_nonblocking(false)?;
        let replies = lines_of(stream.try_clone()?);
        Ok(Self { child, stream, replies, defaults: Defaults::new() })
    }

    /// Lets the child take its next step, and waits for the end of it. Meanwhile it shows the
    /// child's progress under `label`.
    pub fn next(&mut self, label: &str, oversight: Oversight) -> Result<Message> {
        let (progress, start) = (Progress::new(label), Instant::now());
        // This write fails only if the child is dead, which the read below reports.
        let _ = self.stream.write_all(&GO_ON);
        progress.during(|| {
            loop {
                match self.replies.recv_timeout(CHECK_INTERVAL) {
                    Ok(line) => match Message::of_line(&line)? {
                        Message::Alive { done, total, defaults } => {
                            self.defaults = defaults;
                            if total > 0 {
                                progress.report(done, total);
                            }
                        }
                        message => return Ok(message),
                    },
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Err(self.child.cause_of_death()),
                }
                oversight.check(start)?;
            }
        })
    }
}

/// Reads whole lines on a thread of their own. A timeout on the socket itself would do on Unix, but
/// on Windows a connection is in an unknown state once a read has timed out.
fn lines_of(stream: Stream) -> Receiver<Vec<u8>> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut stream = BufReader::new(stream);
        loop {
            let mut line = Vec::new();
            let is_whole = stream.read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n");
            if !is_whole || sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

impl Killed {
    fn await_connection(&mut self, listener: &Listener, oversight: Oversight) -> Result<Stream> {
        let start = Instant::now();
        listener.socket.set_nonblocking(true)?;
        loop {
            match listener.socket.accept() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    thread::sleep(CONNECT_INTERVAL)
                }
                accepted => return Ok(accepted?.0),
            }
            if let Some(status) = self.0.try_wait()? {
                bail!("the puzzle's process ended as it started ({status})");
            }
            oversight.check(start)?;
        }
    }

    fn cause_of_death(&mut self) -> anyhow::Error {
        match self.0.wait() {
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

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
