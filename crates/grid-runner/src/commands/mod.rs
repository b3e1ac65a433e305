//! One module a command. Each returns `Ok(false)` for a failure that it has already reported.
//! `init` and `new` are in `setup`.

pub mod debug;
pub mod download;
pub mod expect;
pub mod list;
#[cfg(feature = "new")]
pub mod remove;
pub mod run;
pub mod run_all;
#[cfg(feature = "show")]
pub mod show;
pub mod submit;
pub mod time;
pub mod watch;
