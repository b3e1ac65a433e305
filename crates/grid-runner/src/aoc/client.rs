//! Reaches the Advent of Code site through aoc-cli, which alone holds the session cookie.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::day::Day;

const INSTALLING: &str = "install aoc-cli with `cargo install aoc-cli`";
const LOGGING_IN: &str = "log in at adventofcode.com, and save the value of the browser's \
    `session` cookie in ~/.adventofcode.session";

impl Day {
    pub fn download(&self, path: &Path) -> Result<()> {
        output(self.command("download").args(["--input-only", "--input-file"]).arg(path)).map(drop)
    }

    /// Sends an answer, and returns the site's reply, for aoc-cli succeeds whatever that says.
    pub fn submit(&self, part: u8, answer: &str) -> Result<String> {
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

fn output(command: &mut Command) -> Result<String> {
    let output = match command.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("there is no `aoc` program on the PATH; {INSTALLING}, {LOGGING_IN}")
        }
        result => result.context("cannot start `aoc`")?,
    };
    let log = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false if log.to_lowercase().contains("session cookie") => {
            bail!("aoc-cli failed. If it lacks a valid cookie, {LOGGING_IN}\n{}", log.trim_end())
        }
        false => bail!("aoc-cli failed ({})\n{}", output.status, log.trim_end()),
    }
}
