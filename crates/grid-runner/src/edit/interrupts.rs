//! Keeps Ctrl-C from ending the process in the middle of a change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use anyhow::{Result, ensure};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// While this lives, a signal to end the process is only noted. Dropping it obeys that signal.
/// Create it before any value that cleans up when dropped, so that the clean-up runs first.
/// A process may create only one.
pub struct HeldInterrupts {
    received: Arc<AtomicUsize>,
    released: Arc<AtomicBool>,
}

impl HeldInterrupts {
    pub fn new() -> Result<Self> {
        let held = Self { received: Arc::default(), released: Arc::default() };
        let hang_up: &[i32] = cfg_select! {
            unix => &[signal_hook::consts::SIGHUP],
            _ => &[],
        };
        for &signal in TERM_SIGNALS.iter().chain(hang_up) {
            flag::register_usize(signal, Arc::clone(&held.received), signal as usize)?;
            // A handler cannot be removed, so this one stands in for the system's own.
            flag::register_conditional_default(signal, Arc::clone(&held.released))?;
        }
        Ok(held)
    }

    /// Fails if a signal has come, so that the caller can undo its work.
    pub fn check(&self) -> Result<()> {
        ensure!(self.received.load(SeqCst) == 0, "interrupted");
        Ok(())
    }
}

impl Drop for HeldInterrupts {
    fn drop(&mut self) {
        self.released.store(true, SeqCst);
        if let signal @ 1.. = self.received.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
