//! What the user is told in the normal course of a day, and what following the advice does.

use std::fs;

use crate::sandbox::{Sandbox, day1, with_stand_in};

const RIGHT: &str = "That's the right answer!";

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(&day1(from)), sandbox.path(&day1(to))).unwrap();
}

#[test]
fn watch_calls_no_right_work_a_failure() {
    let cases = [
        ("example.txt", "5|7"),
        ("example.snap", "part1: 5"),
        ("example2.txt", "1|unsolved"),
        ("example2.snap", "part1: 1\npart2: 2"),
        ("example3.txt", ""),
        ("private.txt", "41|unsolved"),
    ];
    let sandbox = Sandbox::new(&cases);
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("err", "watching");
    let (out, err) = (sandbox.read("out"), sandbox.read("err"));
    assert!(out.contains("0 failed, 2 new, 1 unsolved"), "{out}");
    for word in ["MISSING", "CHANGED", "error", "differ", "delete"] {
        assert!(!out.contains(word) && !err.contains(word), "{out}{err}");
    }
    let advice = [
        "part 1 holds, and part 2 has no stated answer",
        "expect aoc2015-day01 example --part2 ANSWER",
        "rename it to example@part=1.txt",
        "part 2 is still unsolved",
        "cargo xtask submit aoc2015-day01 1",
    ];
    assert!(advice.iter().all(|words| err.contains(words)), "{err}");
    assert_eq!(sandbox.run("run-all --json").ends(1, "").verdicts(), "changed changed missing");

    sandbox.write(&day1("example.txt"), "6|7");
    sandbox.await_text("out", "1 failed");
}

#[test]
fn the_advice_to_accept_records_one_case() {
    let sandbox = Sandbox::new(&[("example.txt", "1|2"), ("example2.txt", "3|4")]);
    sandbox.write(&day1("example2.snap"), "part1: 9");
    for snapshot in [None, Some("part1: 9")] {
        snapshot.iter().for_each(|text| sandbox.write(&day1("example.snap"), text));
        let told = sandbox.run("run-all").err;
        let advice = told.split("cargo xtask ").find(|it| it.starts_with("run-all")).unwrap();
        sandbox.run(advice.lines().next().unwrap()).ends(0, "recorded");
        assert_eq!(sandbox.run("run-all --json").verdicts(), "ok changed");
    }
}

#[test]
fn a_renamed_input_keeps_its_stated_answers() {
    let cases = [("example.txt", "size|fail"), ("private.txt", "41|42")];
    let sandbox = with_stand_in(Sandbox::new(&cases), RIGHT);
    sandbox.run("expect day01 example --part1 7").ends(0, "");
    sandbox.run("run-all example").ends(1, "rename it to example@part=1.txt");
    rename(&sandbox, "example.txt", "example@size=8,part=1.txt");
    sandbox.run("submit day01 1").ends(1, "expected 7, got 8");
    rename(&sandbox, "example@size=8,part=1.txt", "example@size=7,part=1.txt");
    assert_eq!(sandbox.run("run-all example --json").verdicts(), "ok");
    sandbox.run("run day01 example").ends(0, "part 1 matches");

    rename(&sandbox, "example@size=7,part=1.txt", "sample@part=1.txt");
    sandbox.run("submit day01 1").ends(1, "example.snap is an orphaned snapshot");
    assert_eq!(sandbox.read("calls"), "");
}

#[test]
fn an_example_that_is_split_in_two_shares_its_snapshot_until_each_has_its_own() {
    let cases = [("a@part=1.txt", "1|"), ("a@part=2.txt", "|2"), ("a.snap", "part1: 1\npart2: 2")];
    let sandbox = Sandbox::new(&cases);
    for part in [1, 2] {
        assert_eq!(sandbox.run("run-all --json").verdicts(), "ok ok");
        sandbox.run(&format!("expect day01 a@part={part} --part{part} {part}")).ends(0, "");
    }
    assert_eq!(sandbox.recorded("a"), None);
    assert_eq!(sandbox.recorded("a@part=2").unwrap(), "part2: 2");
}

#[test]
fn an_inherited_answer_is_neither_lost_nor_given_to_another_example() {
    let sandbox = Sandbox::new(&[("a@part=1.txt", "1|2"), ("a.snap", "part1: 1\npart2: 2")]);
    sandbox.run("run-all").ends(0, "records part 2, which no case runs");
    sandbox.write(&day1("a@size=9.txt"), "3|4");
    assert_eq!(sandbox.run("run-all --json").verdicts(), "missing missing orphan");
    fs::remove_file(sandbox.path(&day1("a@size=9.txt"))).unwrap();
    sandbox.run("run-all --accept").ends(0, "");
    assert_eq!(sandbox.recorded("a@part=1").unwrap(), "part1: 1");
    assert_eq!(sandbox.recorded("a").unwrap(), "part1: 1\npart2: 2");
}

#[test]
fn an_empty_example_is_no_case_until_it_has_a_stated_answer() {
    let sandbox = with_stand_in(Sandbox::new(&[("example.txt", "\u{feff}\r\n")]), RIGHT);
    assert_eq!(sandbox.run("run-all day01 --json").ends(0, "no case yet").verdicts(), "");
    sandbox.run("time day01 --markdown").ends(0, "has no input yet");
    sandbox.write(&day1("private.txt"), "41|42");
    sandbox.run("submit day01 2").ends(0, "recorded");
    sandbox.run("expect day01 example --part1 5").ends(0, "recorded");
    assert_eq!(sandbox.run("run-all example --json").verdicts(), "error");
}
