//! What the `xtask` and `life` commands share: exit codes, counts, progress and safe output.
//!
//! This crate serves those two commands only, and is no part of the workspace's public API.

mod count;
mod exit;
mod files;
mod paths;
mod progress;

pub use count::parse_count;
pub use exit::{WrongCall, complain, exit_code, output_is_closed, printable};
pub use files::{abandon_writes, check_writable, write_atomically};
pub use paths::{entries, quoted, shown};
pub use progress::Progress;
