//! A folder to run the built command in.

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

/// What every command gets on its standard input.
pub const OCTOPUSES: &str = "69878\n91120\n82690\n48576\n29230\n";

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        let mut command = assert_cmd::cargo_bin_cmd!("xtask");
        command.current_dir(&self.0).args(line.split(' ')).write_stdin(OCTOPUSES);
        // `run-all` must obey neither.
        Ran::of(
            command.env("INSTA_UPDATE", "always").env("INSTA_FORCE_PASS", "1").output().unwrap(),
        )
    }
}

impl Ran {
    pub fn of(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn ends(&self, code: i32, message: &str) {
        assert!(self.code == code && self.err.contains(message), "{}: {}", self.code, self.err);
    }
}
