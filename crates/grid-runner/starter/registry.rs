//! The list of puzzles.

use grid_core::Entry;

/// The puzzles that are built in. `cargo xtask new` adds a line, in order. The commands also read
/// this text, to learn the names of the puzzles that were left out.
#[rustfmt::skip]
pub static PUZZLES: &[&Entry] = &[
];
