//! Runs a puzzle's code with room to recurse, and turns a panic in it into an error.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use grid_shell::output_is_closed;

/// Puzzles recurse deeply, and a stack overflow cannot be caught.
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// `Some` while a puzzle's code runs; the panic hook leaves its report here.
    static PANIC_REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work` on a thread with a large stack, and waits for it.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("puzzle".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).context("cannot start a thread")?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Runs a puzzle's code, and returns a panic in it as an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    PANIC_REPORT.set(Some("panicked in another thread".into()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let report = PANIC_REPORT.take().unwrap_or_default();
    result.unwrap_or_else(|_| Err(anyhow!(report)))
}

fn install_hook() {
    let usual = panic::take_hook();
    let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    panic::set_hook(Box::new(move |info| {
        let is_guarded = PANIC_REPORT.with_borrow_mut(|report| {
            report
                .as_mut()
                .map(|report| *report = info.to_string().replacen('\n', " ", 1))
                .is_some()
        });
        // `println!` panics once its reader has gone, which is no news to the user.
        if (wants_backtrace || !is_guarded) && !output_is_closed() {
            usual(info);
        }
    }));
}
