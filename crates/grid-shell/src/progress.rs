//! A progress bar that appears on a terminal once work has lasted a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::exit::printable;

const DELAY: Duration = Duration::from_secs(1);

/// The bar is cleared when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &str) -> Self {
        Self::styled(label, "{msg} [{wide_bar}] {percent:>3}% {elapsed}")
    }

    /// Shows the bytes done instead of a bar, for work whose total is unknown.
    pub fn of_bytes(label: &str) -> Self {
        Self::styled(label, "{msg} {bytes} {elapsed}")
    }

    fn styled(label: &str, template: &str) -> Self {
        let style = ProgressStyle::with_template(template);
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_message(printable(label))
            .with_finish(ProgressFinish::AndClear);
        Self(bar)
    }

    pub fn report(&self, done: u64, total: u64) {
        self.0.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        self.draw();
    }

    /// Runs `work`, keeping the bar's clock going even if `work` never reports.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                while finished.recv_timeout(DELAY / 5) == Err(RecvTimeoutError::Timeout) {
                    self.draw();
                }
            });
            work()
        })
    }

    fn draw(&self) {
        if self.0.elapsed() >= DELAY {
            if self.0.is_hidden() {
                self.0.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.0.tick();
        }
    }
}
