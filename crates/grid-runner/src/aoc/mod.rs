//! Advent of Code: its days, the site's replies, and the record of the answers that it has judged.

mod client;
pub mod day;
#[cfg(feature = "solve")]
pub mod guesses;
mod input;
pub mod reply;
