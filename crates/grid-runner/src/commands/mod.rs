//! One module a command. Each returns whether all went well, having reported what did not.

pub mod download;
pub mod expect;
pub mod list;
#[cfg(feature = "new")]
pub mod new;
pub mod run;
pub mod run_all;
#[cfg(feature = "show")]
pub mod show;
pub mod submit;
pub mod time;
#[cfg(feature = "watch")]
pub mod watch;
