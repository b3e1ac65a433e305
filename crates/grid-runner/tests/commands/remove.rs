//! `remove`.

use std::fs;

use crate::sandbox::{Sandbox, day1};

const LISTS: [&str; 3] = ["xtask/Cargo.toml", "xtask/src/registry.rs", "Cargo.lock"];

#[test]
fn remove_takes_back_what_new_wrote() {
    let sandbox = Sandbox::workspace(&[("example.txt", "1|2")]);
    let registry = sandbox.read(LISTS[1]);
    sandbox.commit();
    sandbox.run("remove 15-1").ends(0, "removed crates/aoc2015-day01 and inputs/aoc2015-day01");
    assert!(!sandbox.path("crates/aoc2015-day01").exists() && !sandbox.path(&day1("")).exists());
    assert!(LISTS.iter().all(|file| !sandbox.read(file).contains("day01")));
    assert!(sandbox.cargo("metadata --locked --offline"));

    sandbox.run("new 15-1").ends(0, "");
    assert_eq!(sandbox.read(LISTS[1]), registry);
    let without_second = |text: String| text.lines().filter(|it| !it.contains("day02")).count();
    let lines = without_second(sandbox.read(LISTS[0]));
    sandbox.run("remove day02").ends(0, "");
    assert_eq!(sandbox.read(LISTS[0]).lines().count(), lines);
}

#[test]
fn nothing_is_lost_without_force() {
    let sandbox = Sandbox::workspace(&[("example.txt", "1|2")]);
    sandbox.run("remove day01").ends(1, "git").ends(1, "--force");
    sandbox.commit();
    let new_files =
        ["crates/aoc2015-day01/notes/.a b", &day1("private.guesses"), &day1("Private.txt")];
    for file in new_files {
        sandbox.write(file, "mine");
        sandbox.run("remove day01").ends(1, file).ends(1, "--force");
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox.write_source("aoc2015-day01", "\"edited\"");
    sandbox.run("remove day01").ends(1, "crates/aoc2015-day01/src/lib.rs");
    sandbox.run("remove day01 --force").ends(0, "removed");
}

#[test]
fn the_workspace_is_never_left_broken() {
    let sandbox = Sandbox::workspace(&[]);
    let manifest = "crates/aoc2015-day02/Cargo.toml";
    let dependency = "[dependencies]\naoc2015-day01.path = \"../aoc2015-day01\"\n";
    sandbox.write(manifest, sandbox.read(manifest) + dependency);
    sandbox.run("remove day01 --force").ends(1, "a dependency of aoc2015-day02");

    sandbox.write(LISTS[0], sandbox.read(LISTS[0]).replace("default =", "others ="));
    sandbox.run("remove day02 --force").ends(1, "no default features");
    assert!(sandbox.read(LISTS[1]).contains("day02") && sandbox.path(manifest).exists());
}
