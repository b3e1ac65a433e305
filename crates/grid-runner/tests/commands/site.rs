//! `download` and `submit`, against a stand-in for aoc-cli. Nothing here reaches the site.

use std::fs;

use crate::sandbox::{Sandbox, day1, with_stand_in};

const RIGHT: &str = "That's the right answer!";

#[test]
fn download_saves_the_input_and_never_overwrites() {
    let sandbox = with_stand_in(Sandbox::new(&[]), "");
    sandbox.run("download day01").ends(0, "saved inputs/aoc2015-day01/private.txt");
    assert!(sandbox.read("calls").starts_with("download --year 2015 --day 1 --input-only"));
    assert_eq!(sandbox.read(&day1("private.txt")), "41|42");
    assert_eq!(fs::read_dir(sandbox.path(&day1(""))).unwrap().count(), 1);

    sandbox.write(&day1("private.txt"), "mine");
    sandbox.run("download day01").ends(1, "already exists");
    assert_eq!(sandbox.read(&day1("private.txt")), "mine");
    assert_eq!(sandbox.read("calls").lines().count(), 1);
}

#[test]
fn a_failure_says_what_to_do_and_leaves_no_file() {
    let faults = [
        ("PATH", "cargo install aoc-cli"),
        ("NO_COOKIE", "~/.adventofcode.session"),
        ("DISK_FULL", "Failed to write"),
    ];
    for (variable, advice) in faults {
        let mut sandbox = with_stand_in(Sandbox::new(&[]), RIGHT);
        sandbox.env.push((variable, sandbox.path("nowhere").display().to_string()));
        sandbox.run("download day01").ends(1, advice);
        assert_eq!(fs::read_dir(sandbox.path(&day1(""))).unwrap().count(), 0);
        if variable != "DISK_FULL" {
            sandbox.write(&day1("private.txt"), "1|2");
            sandbox.run("submit day01 1").ends(1, advice);
        }
    }
}

#[test]
fn new_downloads_on_request_and_keeps_the_crate_if_that_fails() {
    let mut sandbox = with_stand_in(Sandbox::workspace(&[]), "");
    sandbox.run("new aoc2023-day08 --download").ends(0, "saved");
    assert!(sandbox.read("calls").starts_with("download --year 2023 --day 8 "));
    assert_eq!(sandbox.read("inputs/aoc2023-day08/private.txt"), "41|42");
    sandbox.env.push(("NO_COOKIE", "1".into()));
    sandbox.run("new aoc2023-day09 --download").ends(1, "cargo xtask download aoc2023-day09");
    assert!(sandbox.path("crates/aoc2023-day09/src/lib.rs").exists());
}

#[test]
fn a_day_that_the_site_does_not_have_is_refused() {
    let sandbox = with_stand_in(Sandbox::workspace(&[]), "");
    for line in ["new 25-13", "new aoc2025-day13 --download", "download 25-13", "submit 2025-13 1"]
    {
        sandbox.run(line).ends(2, "from 2025 on, a season has 12 days");
    }
    assert_eq!(sandbox.read("calls"), "");
}

#[test]
fn submit_records_an_accepted_answer_beside_the_other_part() {
    let sandbox = with_stand_in(Sandbox::new(&[("private.txt", "41|-42")]), RIGHT);
    assert!(sandbox.run("submit day01 1").ends(0, "recorded").out.contains("right"));
    assert_eq!(sandbox.recorded("private").unwrap(), "part1: 41");
    sandbox.run("submit day01 2").ends(0, "recorded");
    assert_eq!(sandbox.recorded("private").unwrap(), "part1: 41\npart2: -42");
    let calls = "submit --year 2015 --day 1 1 41\nsubmit --year 2015 --day 1 2 -- -42\n";
    assert_eq!(sandbox.read("calls"), calls);
}

#[test]
fn submit_records_nothing_after_any_other_reply() {
    let replies = [
        ("That's not the right answer", "is wrong"),
        ("You gave an answer too recently", "wait"),
        ("You don't seem to be solving the right level", "already solved"),
        ("Closed for the summer", "not one that xtask knows"),
    ];
    for (reply, message) in replies {
        let sandbox = with_stand_in(Sandbox::new(&[("private.txt", "1|2")]), reply);
        assert_eq!(
            sandbox.run("submit day01 1").ends(1, message).out.replace('\n', " ").trim(),
            reply
        );
        assert_eq!(sandbox.recorded("private"), None);
    }
}

#[test]
fn submit_sends_only_what_is_an_answer_even_by_force() {
    let sandbox = with_stand_in(Sandbox::new(&[("example.txt", "1|2")]), RIGHT);
    sandbox.run("submit day01 1").ends(1, "cargo xtask download");
    let faults =
        [("unsolved", "unsolved"), ("fail", "on purpose"), ("#.\n.#", "type"), ("1+1", "type")];
    for (order, message) in faults {
        sandbox.write(&day1("private.txt"), format!("{order}|2"));
        sandbox.run("submit day01 1 --force").ends(1, message);
    }
    assert_eq!(sandbox.read("calls"), "");
}

#[test]
fn submit_waits_for_the_examples_of_its_part_unless_forced() {
    let cases = [
        ("private.txt", "41|42"),
        ("example.txt", "1|3"),
        ("example.snap", "part1: 1\npart2: 2"),
        ("example2@part=2.txt", "panic|2"),
    ];
    let sandbox = with_stand_in(Sandbox::new(&cases), RIGHT);
    for (order, message) in
        [("3", "part 2: expected 2, got 3"), ("unsolved", "unsolved"), ("exit", "exit")]
    {
        sandbox.write(&day1("example.txt"), format!("1|{order}"));
        sandbox.run("submit day01 2").ends(1, message).ends(1, "--force");
    }
    assert_eq!(sandbox.read("calls"), "");
    sandbox.run("submit day01 1").ends(0, "recorded");
    sandbox.run("submit day01 2 --force").ends(0, "recorded");
}
