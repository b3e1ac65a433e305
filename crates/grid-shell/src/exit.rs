//! How a command ends, and what it tells the terminal.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

/// A mistake in the command line rather than in the input.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Reports an error, and gives 0 for success, 2 for a [`WrongCall`] and 1 for any other failure.
/// `Ok(false)` is a failure that was already reported. A closed pipe is a quiet success.
pub fn exit_code(result: anyhow::Result<bool>) -> ExitCode {
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) if error.downcast_ref().is_some_and(closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

/// Whether nobody reads standard output any more, as when `head` has had its lines. Only Unix
/// tells that without a write.
pub fn output_is_closed() -> bool {
    cfg_select! {
        unix => {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let output = io::stdout();
            let mut polled = [PollFd::new(&output, PollFlags::OUT)];
            poll(&mut polled, Some(&Timespec::default())).is_ok()
                && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        }
        _ => false,
    }
}

/// Writes a line to standard error, as text, without the panic of `eprintln!` on a closed pipe.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// `text` with its control characters spelled out, except line feeds and tabs.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\n' | '\t' => safe.push(symbol),
            _ if symbol.is_control() => safe.extend(symbol.escape_debug()),
            _ => safe.push(symbol),
        }
    }
    safe
}
