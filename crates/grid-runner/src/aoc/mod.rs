//! Advent of Code: its days, the way to the site, and the site's replies.

mod client;
pub mod day;
mod input;
#[cfg(feature = "solve")]
pub mod reply;
