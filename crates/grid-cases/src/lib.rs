//! Reads a puzzle's stored cases and snapshots, and checks its answers against them.
//!
//! [`check`] is for a puzzle's own test. The hidden items serve `cargo xtask`, and are no part of
//! the workspace's public API.

mod answers;
mod case;
mod check;
mod diff;
mod guard;
mod inputs;
mod settings;
#[doc(hidden)]
pub mod snapshot;
mod solve;
mod verdict;

pub use check::check;
#[doc(hidden)]
pub use {
    answers::Answers,
    case::{Case, shown},
    diff::{diff, excerpt},
    guard::{guarded, on_large_stack},
    inputs::{Inputs, Stray, entries},
    settings::Settings,
    solve::{Event, Outcome, parse, solve, solve_part},
    verdict::{Verdict, judge},
};
