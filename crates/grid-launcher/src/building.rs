//! Runs cargo, and tells the user of a build that takes long. A short one prints nothing.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

/// How long a build stays silent.
const SILENCE: Duration = Duration::from_secs(2);
const REDRAWING: Duration = Duration::from_millis(200);
/// The standard library cannot tell a terminal's width, and a line that wraps cannot be redrawn.
const WIDTH: usize = 72;

/// The cargo that started this program, or else the one on the `PATH`.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// The profile to build with. A workspace names it beside its alias, unless it is `release`.
pub fn profile() -> String {
    env::var("XTASK_PROFILE").unwrap_or("release".into())
}

/// Calls `await_turn` and then runs `cargo`, which must be `--quiet`. Returns what each gave.
/// Meanwhile it shows that `what` is being built.
pub fn run_build<Turn>(
    cargo: &mut Command,
    what: &str,
    await_turn: impl FnOnce() -> io::Result<Turn>,
) -> io::Result<(Output, Turn)> {
    // This makes even a quiet cargo draw its progress bar into a pipe.
    cargo.args(["--config=term.progress.when='always'", "--config=term.progress.width=200"]);
    cargo.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    thread::scope(|scope| {
        let (states, received) = mpsc::channel();
        scope.spawn(|| match io::stderr().is_terminal() {
            true => keep_redrawing(what, received),
            false => mention_once(what, received),
        });
        let turn = await_turn()?;
        let started = cargo.spawn();
        let mut child =
            started.map_err(|error| io::Error::other(format!("cannot start cargo: {error}")))?;
        let log = child.stderr.take().expect("it is piped");
        let log = scope.spawn(move || without_progress(log, &states));
        let output = child.wait_with_output()?;
        Ok((Output { stderr: log.join().expect("reading does not panic")?, ..output }, turn))
    })
}

/// Returns cargo's messages in `log`, and sends each state of its progress bar to `states`.
fn without_progress(log: impl Read, states: &Sender<String>) -> io::Result<Vec<u8>> {
    let (mut messages, mut unended) = (Vec::new(), Vec::new());
    // Cargo ends a bar with a carriage return, and a message with a line feed.
    for piece in BufReader::new(log).split(b'\r') {
        let piece = piece?;
        if piece.starts_with(b"\n") {
            // A linker on Windows ends its lines with both.
            messages.append(&mut unended);
        }
        let end = piece.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        messages.extend(&piece[..end]);
        unended = piece[end..].to_vec();
        // A bar is like `[==>   ] 12/80: grid-core`, and its end says the most.
        if let Some((_, state)) = String::from_utf8_lossy(&unended).split_once("] ") {
            let _ = states.send(state.trim().replace(char::is_control, ""));
        }
    }
    Ok(messages)
}

/// Keeps one line up to date until `states` closes, and then clears it.
fn keep_redrawing(what: &str, states: Receiver<String>) {
    // These codes keep a narrower terminal from wrapping the line. A Windows console may print them.
    let (cut, wrap) = if cfg!(unix) { ("\x1b[?7l", "\x1b[?7h") } else { ("", "") };
    let draw = |line: &str| {
        let _ = io::stderr().write_all(format!("\r{cut}{line:WIDTH$.WIDTH$}{wrap}\r").as_bytes());
    };
    let (start, mut state, mut is_drawn) = (Instant::now(), "waiting for cargo".to_owned(), false);
    loop {
        match states.recv_timeout(REDRAWING) {
            Ok(newer) => state = newer,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        // A person at a terminal wonders sooner than the reader of a log.
        if start.elapsed() >= SILENCE / 2 {
            draw(&format!("building {what}, {} s, {state}", start.elapsed().as_secs()));
            is_drawn = true;
        }
    }
    if is_drawn {
        draw("");
    }
}

/// Prints one line, unless `states` closes in time.
fn mention_once(what: &str, states: Receiver<String>) {
    let deadline = Instant::now() + SILENCE;
    loop {
        match states.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
    let _ = writeln!(io::stderr(), "building {what}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_is_told_from_the_messages() {
        let log = "0 crates  \r[  ] 0/2: core  \rwarning: one\n[=>] 1/2: day \r\
            error: [a] b\r\nthree\n";
        let (states, received) = mpsc::channel();
        let messages = without_progress(log.as_bytes(), &states).unwrap();
        assert_eq!(messages, b"warning: one\nerror: [a] b\nthree\n");
        assert_eq!(Vec::from_iter(received.try_iter())[..2], ["0/2: core", "1/2: day"]);
    }
}
