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

#[test]
fn a_repository_at_any_depth_is_not_lost() {
    let sandbox = Sandbox::workspace(&[("example.txt", "1|2")]);
    sandbox.write("crates/aoc2015-day01/src/notes/a.md", "mine");
    sandbox.commit_in("crates/aoc2015-day01/src/notes");
    sandbox.commit();
    sandbox.run("remove day01").ends(1, "src/notes/.git");
}

#[test]
fn what_new_wrote_and_nobody_touched_needs_no_commit() {
    let sandbox = Sandbox::workspace(&[]);
    for _ in ["without git", "with git"] {
        sandbox.run("new fresh").ends(0, "");
        sandbox.write("inputs/fresh/example.txt", "mine");
        sandbox.run("remove fresh").ends(1, "--force");
        sandbox.write("inputs/fresh/example.txt", "");
        sandbox.run("remove fresh").ends(0, "removed");
        sandbox.commit();
    }
}

#[test]
fn what_a_kill_leaves_is_ignored_by_git_and_named() {
    let mut sandbox = Sandbox::workspace(&[("private.txt", "1|2")]);
    sandbox.commit();
    let cargo = env!("CARGO");
    sandbox.replace_cargo(&format!("[ $1 = update ] && kill -KILL $PPID; exec '{cargo}' \"$@\""));
    assert!(!sandbox.start("remove day01 --force").status().success());
    assert!(!sandbox.git("status --porcelain --untracked-files=all").contains(".removed-"));
    sandbox.run("list").ends(0, "in .removed-");
}

#[test]
fn a_day_that_a_kill_took_out_of_the_registry_can_be_removed() {
    let sandbox = Sandbox::workspace(&[]);
    let manifest = sandbox.read(LISTS[0]);
    let registry = sandbox.read(LISTS[1]);
    sandbox.run("new 15-3").ends(0, "");
    sandbox.write(LISTS[1], &registry);
    sandbox.run("new 15-3").ends(2, "`cargo xtask remove aoc2015-day03`");
    sandbox.run("remove 15-3").ends(0, "removed");
    assert_eq!(sandbox.read(LISTS[0]), manifest);
    sandbox.run("new 15-3").ends(0, "");
}
