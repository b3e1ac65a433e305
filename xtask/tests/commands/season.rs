//! A new user's first day, through the `cargo xtask` alias, in a copy of the whole workspace.

use std::fs;
use std::process::Command;

use crate::checkout::Checkout;
use crate::sandbox::Ran;

const BROKEN: &str = "aoc2020-day17";
const SOUND: &str = "aoc2024-day12";

#[test]
#[ignore = "needs git, and builds the workspace again; .ci/run includes it"]
fn a_first_day_beside_a_broken_puzzle() {
    let copy = small_copy();
    copy.write(&format!("crates/{BROKEN}/src/lib.rs"), "fn broken() { misspelt }");
    assert!(copy.run("cargo xtask help").out.contains("run-all"));
    copy.run("cargo xtask new first-day").ends(0, "");
    assert!(!copy.target.join("debug/xtask").exists(), "neither needs the core");
    copy.run("cargo tree --locked --offline --package first-day").ends(0, "");
    copy.run("cargo fmt --check --package first-day").ends(0, "");

    copy.write("inputs/first-day/example.txt", "3\r\n5\r\n");
    copy.run("cargo xtask expect first example --part1 2").ends(0, "recorded");
    let test = "cargo test --lib --package first-day";
    let failed = copy.run(test);
    assert!(
        failed.code != 0 && failed.out.contains("part 1 is still unsolved"),
        "{}{}",
        failed.out,
        failed.err
    );
    copy.replace("crates/first-day/src/lib.rs", "Answer::UNSOLVED", "_text.lines().count().into()");
    copy.run(test).ends(0, "");
    assert_eq!(copy.run("cargo xtask run first").out, "part1: 2\npart2: unsolved\n");

    let all = copy.run("cargo xtask run-all --json");
    all.ends(1, "cannot find value `misspelt`");
    for row in all.json().as_array().unwrap() {
        let verdict = if row["puzzle"] == BROKEN { "error" } else { "ok" };
        assert_eq!(row["verdict"], verdict, "{row}");
    }
    copy.write("plots.txt", "AAB");
    assert_eq!(copy.run("cargo xtask show --every 2 24-12 plots.txt").out, "aab\n");
    #[cfg(target_os = "linux")]
    add_a_day_while_watching(&copy);

    copy.run("git init --quiet").ends(0, "");
    for name in ["private", "Private", "PRIVATE-2"] {
        let file = format!("inputs/first-day/{name}.txt");
        copy.write(&file, "1");
        copy.run("cargo xtask run first").ends(0, &format!("input: {file}"));
        copy.run(&format!("git check-ignore {file}")).ends(0, "");
        copy.run(&format!("git check-ignore inputs/first-day/{name}.snap")).ends(0, "");
        fs::remove_file(copy.root.join(file)).unwrap();
    }

    // No tool needs a puzzle, so the workspace builds without any.
    copy.run("cargo xtask remove first-day --force").ends(0, "removed");
    remove(&copy, BROKEN);
    remove(&copy, SOUND);
    copy.run("cargo xtask run-all").ends(0, "no puzzles yet");
    copy.run("cargo tree --locked --offline --workspace").ends(0, "");
}

/// A copy with only two of our puzzles, which `run-all` has checked already.
fn small_copy() -> Checkout {
    let copy = Checkout::copy("season/tree");
    // With the same version, cargo would take the copy's crates for ours, and build over them.
    let version = |number: &str| format!("[workspace.package]\nversion = \"{number}\"");
    copy.replace("Cargo.toml", &version(env!("CARGO_PKG_VERSION")), &version("0.1.999"));
    let core = "[profile.release.package.grid-core]\n";
    copy.replace("Cargo.toml", core, &format!("{core}opt-level = 0\n"));
    let names = xtask::PUZZLES.iter().map(|puzzle| puzzle.name());
    names.filter(|name| ![BROKEN, SOUND].contains(name)).for_each(|name| remove(&copy, name));
    copy
}

/// Removes a puzzle with the xtask that is built already, started as the copy's own would be.
fn remove(copy: &Checkout, puzzle: &str) {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.current_dir(&copy.root).env("CARGO_MANIFEST_DIR", copy.root.join("xtask"));
    Ran::of(xtask.args(["remove", puzzle, "--force"]).output().unwrap()).ends(0, "removed");
}

/// Windows refuses to replace a program that runs, and there the launcher runs as long as `watch`.
#[cfg(target_os = "linux")]
fn add_a_day_while_watching(copy: &Checkout) {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let linked_at = || copy.target.join("debug/xtask-launcher").metadata()?.modified();
    let before = linked_at().unwrap();
    let mut watch = copy.command("cargo xtask watch first").stdout(Stdio::piped()).spawn().unwrap();
    // If the test fails, `watch` ends with the reader of its output.
    let mut table = BufReader::new(watch.stdout.take().unwrap()).lines();
    assert!(table.any(|line| line.unwrap().starts_with("total")));

    copy.run("cargo xtask new second-day").ends(0, "");
    assert!(copy.run("cargo xtask list").out.contains("second-day"));
    // Linux adds " (deleted)" to the name of a program whose file was replaced.
    assert!(fs::read_link(format!("/proc/{}/exe", watch.id())).unwrap().exists());
    assert_eq!(linked_at().unwrap(), before);
    drop(table);
    watch.wait().unwrap();
    copy.run("cargo xtask remove second-day --force").ends(0, "removed");
}
