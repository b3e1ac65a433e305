//! A new user's first day, through the `cargo xtask` alias, in a copy of the whole workspace.

use std::fs;

use crate::checkout::Checkout;

#[test]
#[ignore = "needs git, and builds the workspace again; .ci/run includes it"]
fn a_first_day_beside_a_broken_puzzle() {
    let copy = Checkout::copy("season/tree");
    copy.write("crates/aoc2020-day17/src/lib.rs", "fn broken() { misspelt }");
    copy.run("cargo xtask new first-day").ends(0, "");
    copy.run("cargo tree --locked --offline --package first-day").ends(0, "");
    copy.run("cargo fmt --check --package first-day").ends(0, "");

    copy.write("inputs/first-day/example.txt", "3\r\n5\r\n");
    copy.run("cargo xtask expect first example --part1 2").ends(0, "recorded");
    let test = "cargo test --release --lib --package first-day";
    let failed = copy.run(test);
    assert!(
        failed.code != 0 && failed.out.contains("expected 2, got no answer"),
        "{}{}",
        failed.out,
        failed.err
    );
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
        fs::remove_file(copy.root.join(file)).unwrap();
    }

    // No tool needs a puzzle, so the workspace builds without any.
    copy.run("cargo xtask remove first-day --force").ends(0, "removed");
    for puzzle in xtask::PUZZLES {
        copy.run(&format!("cargo xtask remove {} --force", puzzle.name())).ends(0, "removed");
    }
    copy.run("cargo xtask run-all").ends(0, "no puzzles yet");
    copy.run("cargo tree --locked --offline --workspace").ends(0, "");
}
