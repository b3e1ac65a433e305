//! Reaches the Advent of Code site through aoc-cli, which alone holds the session cookie.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow};

use super::day::Day;

const INSTALLING: &str = "install aoc-cli with `cargo install aoc-cli`";
const LOGGING_IN: &str = "log in at adventofcode.com, and save the value of the browser's \
    `session` cookie in ~/.adventofcode.session or in the variable ADVENT_OF_CODE_SESSION, which \
    aoc-cli reads first";

/// The exit codes with which aoc-cli ends before it sends anything: for a wrong call or a locked
/// day, and for a cookie that is malformed, missing or unreadable.
const EARLY_EXITS: [i32; 5] = [2, 64, 65, 66, 74];
/// What its log says if there was no connection, or if the site turned the request down unread.
const UNHEARD: [&str; 2] = ["error trying to connect", "HTTP status client error"];

/// Why a call of aoc-cli failed.
pub struct Failure {
    pub error: anyhow::Error,
    pub may_have_reached_site: bool,
}

impl Day {
    pub fn download(&self, path: &Path) -> Result<()> {
        let mut command = self.command("download");
        let saved = output(command.args(["--input-only", "--input-file"]).arg(path));
        saved.map(drop).map_err(|failure| failure.error)
    }

    /// Sends an answer, and returns the site's reply, for aoc-cli succeeds whatever that says.
    pub fn submit(&self, part: u8, answer: &str) -> Result<String, Failure> {
        let end_of_options = answer.starts_with('-').then_some("--");
        let mut command = self.command("submit");
        let text = output(command.arg(part.to_string()).args(end_of_options).arg(answer))?;
        Ok(text.trim().into())
    }

    fn command(&self, verb: &str) -> Command {
        let mut command = Command::new("aoc");
        command.args([verb, "--year", &self.year.to_string(), "--day", &self.day.to_string()]);
        command
    }
}

fn output(command: &mut Command) -> Result<String, Failure> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        let error = match error.kind() {
            ErrorKind::NotFound => {
                anyhow!("there is no `aoc` program on the PATH; {INSTALLING}, {LOGGING_IN}")
            }
            _ => anyhow!("cannot start `aoc`: {error}"),
        };
        Failure { error, may_have_reached_site: false }
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let error = match log.to_lowercase().contains("session cookie") {
        true => {
            anyhow!("aoc-cli failed. If it lacks a valid cookie, {LOGGING_IN}\n{}", log.trim_end())
        }
        false => anyhow!("aoc-cli failed ({})\n{}", output.status, log.trim_end()),
    };
    let is_unsent = output.status.code().is_some_and(|code| EARLY_EXITS.contains(&code))
        || UNHEARD.iter().any(|words| log.contains(words));
    Err(Failure { error, may_have_reached_site: !is_unsent })
}
