//! Tidying up when a signal ends the process.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

use crate::screen;

const CHECK_EVERY: Duration = Duration::from_millis(20);
/// How long a terminal that takes no output may hold up the end.
const TERMINAL_WAIT: Duration = Duration::from_secs(1);

/// From now on, a signal that ends the process first removes half-written files and restores the
/// terminal, however busy the other threads are.
pub fn tidy_up_on_signals() -> io::Result<()> {
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    // A handler may do little more than set a flag, so a thread does the rest.
    let received = Arc::new(AtomicUsize::new(0));
    for signal in fatal_signals() {
        flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    thread::Builder::new().spawn(move || {
        while received.load(Ordering::Relaxed) == 0 {
            thread::sleep(CHECK_EVERY);
        }
        end_process(received.load(Ordering::Relaxed) as i32);
    })?;
    Ok(())
}

fn end_process(signal: i32) {
    grid_shell::abandon_writes();
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(TERMINAL_WAIT);
        low_level::emulate_default_handler(signal)
    });
    // Held to the end, so that no frame is drawn on the restored screen.
    let _output = screen::is_entered().then(|| io::stdout().lock());
    screen::leave();
    let _ = low_level::emulate_default_handler(signal);
}

/// The signals that would end the process now. One that it was told to ignore, as `nohup` does
/// with SIGHUP, must get no handler.
fn fatal_signals() -> Vec<i32> {
    let ignored = ignored_signals();
    let mut signals = TERM_SIGNALS.to_vec();
    // `nohup` never leaves the output on a terminal.
    if ignored.is_some() || io::stdout().is_terminal() {
        #[cfg(unix)]
        signals.push(signal_hook::consts::SIGHUP);
    }
    signals.retain(|signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0);
    signals
}

/// A bit for each ignored signal, from signal 1 up. Only Linux tells this to safe code.
fn ignored_signals() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
