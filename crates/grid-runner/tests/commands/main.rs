//! The commands, run as programs in folders of their own, on the puzzles of `../puppet`.
#![cfg(unix)]

mod advice;
mod broken_crates;
mod building;
mod cases;
mod crashes;
mod guesses;
mod init;
mod installed;
mod leetcode;
mod new;
mod parts;
mod pictures;
mod remove;
mod sandbox;
mod site;
mod snapshots;
mod time;
mod watch;
