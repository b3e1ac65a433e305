//! Reads a puzzle's stored cases and snapshots, and checks its answers against them.
//!
//! [`check`] is for a puzzle's own test, and [`review`] for a workspace's. The hidden items serve
//! `cargo xtask`, and are no part of the public API.

mod advice;
mod answers;
mod case;
mod check;
mod diff;
mod guard;
mod guesses;
mod inputs;
mod markdown;
mod objections;
mod probe;
mod recorded;
mod review;
mod settings;
mod snapshot;
mod solve;
mod stated;
mod verdict;

pub use check::check;
pub use review::review;
#[doc(hidden)]
pub use {
    answers::{Answers, PARTS, drawn_word, entry, is_picture},
    case::Case,
    diff::{diff, excerpt, mismatches},
    grid_shell::{entries, shown},
    guard::{guarded, on_large_stack},
    guesses::{Guesses, Judgement},
    inputs::{Inputs, Stray},
    markdown::without_markdown,
    probe::{Defaults, Probe},
    settings::Settings,
    solve::{Event, Outcome, solve, with_input},
    stated::Stated,
    verdict::{Finding, Judge, Pending, Verdict},
};
