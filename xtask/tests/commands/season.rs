//! A new user's first day, through the `cargo xtask` alias, in a copy of the whole workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::Ran;

struct Copy(PathBuf);

impl Copy {
    /// Of the files that git would publish. The build folder beside it is kept for the next run.
    fn new() -> Self {
        let original = Self(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let copy = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("season/tree"));
        let _ = fs::remove_dir_all(&copy.0);
        let files = original.run("git ls-files -z --cached --others --exclude-standard");
        files.ends(0, "");
        for file in files.out.split('\0').filter(|file| original.0.join(file).is_file()) {
            copy.write(file, fs::read(original.0.join(file)).unwrap());
        }
        copy
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.0.join(file).parent().unwrap()).unwrap();
        fs::write(self.0.join(file), bytes).unwrap();
    }

    fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.0.join(file)).unwrap();
        assert!(text.contains(old), "{old}");
        self.write(file, text.replacen(old, new, 1));
    }

    fn run(&self, line: &str) -> Ran {
        let (program, arguments) = line.split_once(' ').unwrap();
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(arguments.split(' '));
        Ran::of(command.env("CARGO_TARGET_DIR", self.0.with_file_name("build")).output().unwrap())
    }
}

#[test]
#[ignore = "needs git, and builds the workspace again; .ci/run includes it"]
fn a_first_day_beside_a_broken_puzzle() {
    let copy = Copy::new();
    copy.write("crates/aoc2020-day17/src/lib.rs", "fn broken() { misspelt }");
    copy.run("cargo xtask new first-day").ends(0, "");
    copy.run("cargo tree --locked --offline --package first-day").ends(0, "");
    copy.run("cargo fmt --check --package first-day").ends(0, "");

    copy.write("inputs/first-day/example.txt", "3\r\n5\r\n");
    copy.run("cargo xtask expect first example --part1 2").ends(0, "recorded");
    let test = "cargo test --release --lib --package first-day";
    let failed = copy.run(test);
    assert!(failed.code != 0 && failed.out.contains("- part1: 2"), "{}{}", failed.out, failed.err);
    copy.replace("crates/first-day/src/lib.rs", "Answer::UNSOLVED", "_input.len().into()");
    copy.run(test).ends(0, "");
    assert_eq!(copy.run("cargo xtask run first").out, "part1: 2\npart2: unsolved\n");

    let all = copy.run("cargo xtask run-all --json");
    all.ends(1, "cannot find value `misspelt`");
    for row in all.json().as_array().unwrap() {
        let verdict = if row["puzzle"] == "aoc2020-day17" { "error" } else { "ok" };
        assert_eq!(row["verdict"], verdict, "{row}");
    }
    copy.write("row.txt", "000\n111\n000");
    assert_eq!(copy.run("cargo xtask show --every 2 289 row.txt --steps 1").out, ".#.\n.#.\n.#.\n");

    copy.run("git init --quiet").ends(0, "");
    for name in ["private", "Private", "PRIVATE-2"] {
        let file = format!("inputs/first-day/{name}.txt");
        copy.write(&file, "1");
        copy.run("cargo xtask run first").ends(0, &format!("input: {file}"));
        copy.run(&format!("git check-ignore {file}")).ends(0, "");
        copy.run(&format!("git check-ignore inputs/first-day/{name}.snap")).ends(0, "");
        fs::remove_file(copy.0.join(file)).unwrap();
    }
}
