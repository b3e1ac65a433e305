//! Parts that have an input each, a third part, and parts without an answer.

use crate::sandbox::{Sandbox, day1, with_stand_in};

const CASES: [(&str, &str); 3] = [
    ("example.txt", "1|2"),
    ("private1@part=1.txt", "11|fail"),
    ("private2@part=2.txt", "fail|22"),
];

#[test]
fn each_part_takes_its_own_input() {
    let sandbox = with_stand_in(Sandbox::new(&CASES), "That's the right answer!");
    for call in ["run day01", "run day01 --in-process"] {
        assert_eq!(sandbox.run(call).ends(0, "").out, "part1: 11\npart2: 22\n");
        assert_eq!(sandbox.run(&format!("{call} --part 2")).out, "part2: 22\n");
    }
    assert_eq!(sandbox.run("run day01 --json").out, "{\"part1\":\"11\",\"part2\":\"22\"}\n");
    assert!(sandbox.run("time day01 --part 2").ends(0, "").out.contains(" private2@part=2 "));
    assert!(sandbox.run("time day01").out.contains(" private1@part=1 + private2@part=2 "));

    sandbox.run("submit day01 2").ends(0, "sending 22");
    assert_eq!(sandbox.recorded("private2@part=2").unwrap(), "part2: 22");
    sandbox.write(&day1("private3@part=1.txt"), "33|");
    sandbox.run("submit day01 1").ends(1, "just one private input");
}

#[test]
fn a_copy_with_other_settings_is_not_the_parts_input() {
    let sandbox = Sandbox::new(&[("private.txt", "steps|2"), ("private@5,part=1.txt", "steps|2")]);
    assert_eq!(sandbox.run("run day01 --part 1").out, "part1: 100\n");
}

#[test]
fn no_part_takes_the_input_of_another() {
    let sandbox = Sandbox::new(&CASES[..2]);
    assert_eq!(sandbox.run("run day01").out, "part1: 11\n");
    assert_eq!(sandbox.run("run day01 --part 2").ends(0, "example.txt").out, "part2: 2\n");
    Sandbox::new(&CASES[1..2]).run("run day01 --part 2").ends(2, "no input for part 2");
}

#[test]
fn a_third_part_is_in_every_command() {
    let cases = [("example.txt", "1|2|3"), ("other@part=3.txt", "fail|fail|33")];
    let sandbox = Sandbox::with_day("three parts", &cases);
    sandbox.write("inputs/aoc2015-day02/example.txt", "4|5");
    assert_eq!(sandbox.run("run day01").out, "part1: 1\npart2: 2\npart3: 3\n");
    let third = sandbox.run("run day01 --part 3 --json").out;
    assert_eq!(third, "{\"part1\":null,\"part2\":null,\"part3\":\"3\"}\n");

    sandbox.run("expect day01 other --part3 34").ends(0, "+ part3: 34");
    sandbox.run("expect day01 other --part2 1").ends(2, "for part 3 only");
    sandbox.run("run-all other").ends(1, "part 3: expected 34, got 33");
    assert!(sandbox.run("run-all --accept").ends(0, "").out.contains("part 2            part 3 "));
    assert_eq!(sandbox.recorded("example").unwrap(), "part1: 1\npart2: 2\npart3: 3");
    let rows = sandbox.run("run-all --json").json();
    assert_eq!((rows[1]["part3"].as_str(), rows[2].get("part3")), (Some("33"), None));
    assert!(!sandbox.run("run-all day02").out.contains("part 3"));

    assert!(sandbox.run("time day01 --json").json()["part3_ns"].is_u64());
    sandbox.write("README.md", "<!-- times -->\n<!-- /times -->\n");
    for day in ["day02", "day01", "day02"] {
        sandbox.run(&format!("time {day} --readme")).ends(0, "wrote");
    }
    let page = sandbox.read("README.md");
    let bars = page.lines().map(|line| line.matches('|').count()).filter(|&bars| bars > 0);
    assert_eq!(Vec::from_iter(bars), [8; 5], "{page}");
}

#[test]
fn three_parts_may_have_an_input_each_and_outlive_a_crash() {
    let third = ("private3@part=3.txt", "fail|fail|33");
    let sandbox = Sandbox::with_day("three parts", &[CASES[1], CASES[2], third]);
    assert_eq!(sandbox.run("run day01").ends(0, "").out, "part1: 11\npart2: 22\npart3: 33\n");
    assert!(sandbox.run("time day01").ends(0, "").out.contains("=2 + private3@part=3 "));
    for (orders, out) in [("exit|2|3", "part2: 2\npart3: 3\n"), ("exit|exit|3", "part3: 3\n")] {
        sandbox.write("orders", orders);
        assert_eq!(sandbox.run("run day01 orders").ends(1, "part 1").out, out);
    }
}

#[test]
fn a_puzzle_with_two_parts_has_no_third() {
    let sandbox = Sandbox::new(&[("private.txt", "fail|2"), ("private@part=1.txt", "1|fail")]);
    for call in ["run day01", "run day01 --in-process"] {
        assert_eq!(sandbox.run(call).ends(0, "").out, "part1: 1\npart2: 2\n");
    }
    sandbox.run("time day01").ends(0, "");
    for command in ["run", "time"] {
        sandbox.run(&format!("{command} day01 --part 3")).ends(2, "has no part 3");
    }
    sandbox.write(&day1("example@part=3.txt"), "1|2");
    sandbox.run("run-all example").ends(1, "has no part 3");
}

#[test]
fn none_is_neither_recorded_nor_sent() {
    let sandbox = with_stand_in(Sandbox::new(&[("private.txt", "1|none")]), "");
    assert_eq!(sandbox.run("run day01").ends(0, "").out, "part1: 1\npart2: no answer\n");
    assert!(sandbox.run("run-all --accept").ends(0, "").out.contains(" no answer "));
    assert_eq!(sandbox.recorded("private").unwrap(), "part1: 1");
    sandbox.run("submit day01 2 --force").ends(1, "part 2 has no answer");
    assert_eq!(sandbox.read("calls"), "");

    sandbox.run("expect day01 private --part2 5").ends(0, "");
    sandbox.run("run-all --accept").ends(1, "expected 5, got no answer");
}

#[test]
fn a_short_name_means_the_case_for_the_part() {
    let cases = [("example.txt", ""), ("example@part=1.txt", "1"), ("example@part=3.txt", "||3")];
    let sandbox = Sandbox::with_day("three parts", &cases);
    sandbox.run("expect day01 example --part3 3").ends(0, "example@part=3.snap");
    assert_eq!(sandbox.run("run day01 example --part 3").out, "part3: 3\n");
}

#[test]
fn a_fault_in_a_slice_has_its_line_in_the_file() {
    let sandbox = Sandbox::with_day("three parts", &[("example.txt", "1|\n|digits\n12\n3x")]);
    sandbox.run("run day01").ends(1, "part 3: line 4, column 2: expected a digit");
}
