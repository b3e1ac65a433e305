//! Solves one case, and turns whatever goes wrong in the puzzle's code into an error.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use grid_core::text::ParseError;
use grid_core::{Answer, Context, Parsed};
use grid_shell::Progress;

use crate::Case;
use crate::snapshot::Answers;

/// What the command line may change about a run.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub steps: Option<u64>,
    pub part: Option<u8>,
    pub budget: Option<u64>,
}

/// What came of a case. A part that is unsolved, failed or was not asked for has no answer.
#[derive(Default)]
pub struct Outcome {
    pub answers: Answers,
    /// Why the parser, or a part, failed.
    pub errors: Vec<String>,
    pub(crate) parsed: bool,
    pub(crate) unsolved: [bool; 2],
    pub(crate) time: Duration,
}

impl Outcome {
    /// Solves a stored case.
    pub fn of(case: &Case) -> Self {
        Self::with(case, Settings::default())
    }

    pub(crate) fn with(case: &Case, settings: Settings) -> Self {
        let mut outcome = Self::default();
        if let Err(error) = outcome.solve(case, settings) {
            outcome.errors.push(format!("{error:#}"));
        }
        outcome
    }

    fn solve(&mut self, case: &Case, settings: Settings) -> Result<()> {
        let (steps, text) = (case.steps_unless(settings.steps)?, case.read()?);
        let input = self.timed(&Progress::new(&case.title()), || parse(case, &text))?;
        self.parsed = true;
        for part in [1, 2].into_iter().filter(|&part| settings.part.is_none_or(|only| only == part))
        {
            let progress = Progress::new(&format!("{} part {part}", case.title()));
            let report = |done, total| progress.report(done, total);
            let context = Context::new().with_steps(steps).with_budget(settings.budget);
            let context = context.with_progress(&report);
            match self.timed(&progress, || solve_part(case, &*input, part, &context)) {
                Ok(answer) => {
                    self.unsolved[usize::from(part - 1)] = answer == Answer::UNSOLVED;
                    self.answers.0[usize::from(part - 1)] = answer.text().map(str::to_owned);
                }
                Err(error) => self.errors.push(format!("{error:#}")),
            }
        }
        Ok(())
    }

    fn timed<T>(&mut self, progress: &Progress, work: impl FnOnce() -> T) -> T {
        progress.during(|| {
            let start = Instant::now();
            let result = work();
            self.time += start.elapsed();
            result
        })
    }
}

pub fn parse(case: &Case, text: &str) -> Result<Box<dyn Parsed>> {
    guarded(|| case.puzzle.parse(text)).map_err(|error| match error.downcast_ref::<ParseError>() {
        Some(fault) => {
            anyhow!("{}:{}:{}: {}", case.source(), fault.line(), fault.column(), fault.message())
        }
        None => error.context(case.source()),
    })
}

pub fn solve_part(case: &Case, input: &dyn Parsed, part: u8, context: &Context) -> Result<Answer> {
    let result = guarded(|| if part == 1 { input.part1(context) } else { input.part2(context) });
    result.map_err(|error| {
        let advice = match error.downcast_ref() {
            Some(grid_core::Error::Budget { .. }) => "; `xtask run --budget STEPS` raises it",
            _ => "",
        };
        anyhow!("{}: part {part}: {error:#}{advice}", case.source())
    })
}

thread_local! {
    /// `Some` while a puzzle's code runs; the panic hook leaves its report here.
    static PANIC_REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a puzzle's code, and returns a panic in it as an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PANIC_REPORT.with_borrow_mut(|report| match report {
                Some(report) => *report = info.to_string().replacen('\n', " ", 1),
                None => usual(info),
            });
        }));
    });
    PANIC_REPORT.set(Some("panicked in another thread".into()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let report = PANIC_REPORT.take().unwrap_or_default();
    result.unwrap_or_else(|_| Err(anyhow!(report)))
}
