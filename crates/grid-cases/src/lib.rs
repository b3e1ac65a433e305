//! Reads a puzzle's stored cases and snapshots, and checks its answers against them.
//!
//! [`check`] is for a puzzle's own test, and [`review`] for a workspace's. The hidden items serve
//! `cargo xtask`, and are no part of the public API.

mod answers;
mod case;
mod check;
mod diff;
mod guard;
mod inputs;
mod markdown;
mod probe;
mod review;
mod settings;
#[doc(hidden)]
pub mod snapshot;
mod solve;
mod verdict;

pub use check::check;
pub use review::review;
#[doc(hidden)]
pub use {
    answers::{Answers, drawn_word, is_picture},
    case::{Case, read_text},
    diff::{diff, excerpt, mismatches},
    grid_shell::{entries, shown},
    guard::{guarded, on_large_stack},
    inputs::{GUESSES, Inputs, Stray},
    markdown::without_markdown,
    probe::{Defaults, Probe},
    settings::Settings,
    solve::{Event, Outcome, parse, solve, solve_part},
    verdict::{Verdict, judge},
};
