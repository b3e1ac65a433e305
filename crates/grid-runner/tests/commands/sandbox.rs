//! A folder to run commands in.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PUPPET: &str = env!("CARGO_BIN_EXE_puppet");

const MANIFEST: &str = r#"[package]
name = "xtask"
edition = "2024"

[[bin]]
name = "xtask-child"
path = "src/child.rs"

[features]
xtask-child = []
default = [
    "aoc2015-day01",
    "aoc2015-day02",
]

[dependencies]
aoc2015-day01 = { path = "../crates/aoc2015-day01", optional = true }
aoc2015-day02 = { path = "../crates/aoc2015-day02", optional = true }
"#;

/// Takes a text from the crates that it was built with, and leaves the solving to the puppet.
const CHILD: &str = r#"fn main() {
    let mut puppet = std::process::Command::new(std::env::var("PUPPET").unwrap());
    puppet.args(std::env::args().skip(1)).env_remove("PUPPET_WITHOUT_PUZZLES");
    #[cfg(feature = "aoc2015-day02")] puppet.env("PUPPET_SOURCE", aoc2015_day02::PUZZLE);
    #[cfg(feature = "aoc2015-day01")] puppet.env("PUPPET_SOURCE", aoc2015_day01::PUZZLE);
    panic!("{}", std::os::unix::process::CommandExt::exec(&mut puppet));
}"#;

pub struct Sandbox {
    folder: TempDir,
    pub env: Vec<(&'static str, String)>,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A command that still runs, and writes to the files `out` and `err`. Dropping it kills it.
pub struct Running(pub Child);

impl Sandbox {
    /// With these files in `inputs/aoc2015-day01`.
    pub fn new(cases: &[(&str, &str)]) -> Self {
        let sandbox = Self { folder: tempfile::tempdir().unwrap(), env: Vec::new() };
        fs::create_dir_all(sandbox.path("inputs/aoc2015-day01")).unwrap();
        cases.iter().for_each(|(name, text)| sandbox.write(&day1(name), text));
        sandbox
    }

    /// With the puppet's other kind of `day` as day 1.
    pub fn with_day(day: &str, cases: &[(&str, &str)]) -> Self {
        Self { env: vec![("PUPPET_DAY", day.into())], ..Self::new(cases) }
    }

    /// A workspace that cargo builds in a moment, and a runner that has no puzzle built in.
    pub fn workspace(cases: &[(&str, &str)]) -> Self {
        let mut sandbox = Self::new(cases);
        sandbox.env = vec![("PUPPET_WITHOUT_PUZZLES", "1".into()), ("PUPPET", PUPPET.into())];
        // As `cargo run` would, which tells the puppet that it is this workspace's own xtask.
        sandbox.env.push(("CARGO_MANIFEST_DIR", sandbox.path("xtask").display().to_string()));
        let root = "[workspace]\nmembers = [\"crates/*\", \"xtask\"]\nresolver = \"3\"\n";
        sandbox.write("Cargo.toml", format!("{root}[profile.release]\nopt-level = 0\n"));
        sandbox.write("xtask/Cargo.toml", MANIFEST);
        sandbox.write("xtask/src/child.rs", CHILD);
        sandbox.write("xtask/src/registry.rs", include_str!("../puppet/registry.txt"));
        for name in ["aoc2015-day01", "aoc2015-day02"] {
            let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
            sandbox.write(&format!("crates/{name}/Cargo.toml"), manifest);
            sandbox.write_source(name, "\"first\"");
        }
        assert!(sandbox.cargo("generate-lockfile --offline"));
        sandbox
    }

    /// Makes `expression` the answer to the order `source`.
    pub fn write_source(&self, puzzle: &str, expression: &str) {
        let source = format!("pub static PUZZLE: &str = {expression};");
        self.write(&format!("crates/{puzzle}/src/lib.rs"), source);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A file's text, or nothing if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The answers in a snapshot of day 1, below its header.
    pub fn recorded(&self, case: &str) -> Option<String> {
        let text = fs::read_to_string(self.path(&day1(&format!("{case}.snap")))).ok()?;
        Some(text.splitn(3, "---\n").last()?.trim_end().into())
    }

    pub fn cargo(&self, line: &str) -> bool {
        self.command(env!("CARGO"), line).output().unwrap().status.success()
    }

    /// Commits everything that is not private, in a new repository if need be.
    pub fn commit(&self) {
        self.write(".gitignore", "/target\nprivate*\n");
        self.commit_in(".");
    }

    pub fn commit_in(&self, folder: &str) {
        let commit = "-c user.name=test -c user.email= -c commit.gpgsign=false commit";
        for line in ["init", "add .", &format!("{commit} --allow-empty -m all")] {
            self.git(&format!("-C {folder} {line}"));
        }
    }

    /// What git prints.
    pub fn git(&self, line: &str) -> String {
        let output = self.command("git", line).output().unwrap();
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Has the shell's `script` stand in for cargo.
    pub fn replace_cargo(&mut self, script: &str) {
        // Writing it from this process could leave it open in a fork, and so not executable.
        self.write("cargo.txt", format!("#!/bin/sh\n{script}\n"));
        assert!(self.command("install", "cargo.txt fake-cargo").status().unwrap().success());
        self.env.push(("CARGO", self.path("fake-cargo").display().to_string()));
    }

    /// Starts a command whose standard output is a pipe.
    pub fn start_piped(&self, line: &str) -> Running {
        let (mut command, err) = (self.command(PUPPET, line), File::create(self.path("err")));
        Running(command.stdout(Stdio::piped()).stderr(err.unwrap()).spawn().unwrap())
    }

    /// Runs a command, with the file `stdin` as its standard input if there is one.
    pub fn run(&self, line: &str) -> Ran {
        let stdin = File::open(self.path("stdin")).map_or(Stdio::null(), Stdio::from);
        let output = self.command(PUPPET, line).stdin(stdin).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    pub fn start(&self, line: &str) -> Running {
        let [out, err] = ["out", "err"].map(|name| File::create(self.path(name)).unwrap());
        let mut command = self.command(PUPPET, line);
        Running(command.stdin(Stdio::null()).stdout(out).stderr(err).spawn().unwrap())
    }

    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).args(line.split(' ')).env_remove("RUST_BACKTRACE");
        command.env_remove("XTASK_PROFILE").env_remove("XTASK_ONE_PUZZLE");
        command.env("CARGO_TARGET_DIR", self.path("target")).envs(self.env.clone());
        command
    }

    #[track_caller]
    pub fn await_text(&self, file: &str, text: &str) {
        let has_come = eventually(|| self.read(file).contains(text));
        assert!(has_come, "no {text:?} in {file}:\n{}{}", self.read("out"), self.read("err"));
    }

    /// Waits for a puzzle to obey the order `hang`, and returns its process's id.
    pub fn await_hang(&self) -> String {
        assert!(eventually(|| !self.read("hanging").is_empty()), "{}", self.read("err"));
        self.read("hanging")
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        self.out.parse().unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// The verdicts of `run-all --json`.
    pub fn verdicts(&self) -> String {
        let rows = self.json();
        let verdicts = rows.as_array().unwrap().iter().map(|row| row["verdict"].as_str().unwrap());
        Vec::from_iter(verdicts).join(" ")
    }

    #[track_caller]
    pub fn ends(&self, code: i32, message: &str) -> &Self {
        assert!(self.code == code && self.err.contains(message), "{}: {}", self.code, self.err);
        self
    }
}

impl Running {
    /// Sends the signal of Ctrl-C.
    pub fn interrupt(&self) {
        let mut kill = Command::new("sh");
        assert!(
            kill.args(["-c", "kill -INT $0", &self.0.id().to_string()]).status().unwrap().success()
        );
    }

    /// Waits for the command's end, but not for ever.
    pub fn status(&mut self) -> ExitStatus {
        assert!(eventually(|| self.0.try_wait().unwrap().is_some()));
        self.0.wait().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Puts the stand-in before any real `aoc`, and has it give `reply` to an answer.
pub fn with_stand_in(mut sandbox: Sandbox, reply: &str) -> Sandbox {
    let folder = env::current_dir().unwrap().join("tests/stand-in");
    // Without its permission to run, the search would go on to the real program.
    assert!(Command::new(folder.join("aoc")).current_dir(sandbox.path("")).status().is_ok());
    fs::remove_file(sandbox.path("calls")).unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    sandbox.env.extend([("PATH", path), ("REPLY_WORDS", reply.into())]);
    sandbox
}

pub fn day1(file: &str) -> String {
    format!("inputs/aoc2015-day01/{file}")
}

/// Asks the shell's `kill`, which every system has. Signal 0 does nothing to the process.
pub fn exists(process: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", "kill -0 $0", process]).output().unwrap().status.success()
}

pub fn ends_soon(process: &str) -> bool {
    // In a container, an orphan that has ended may never be reaped.
    let status = || fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    eventually(|| !exists(process) || status().contains("zombie"))
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > Duration::from_secs(60) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}
