//! Which input a call takes, and with which settings.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::sandbox::{Sandbox, day1, with_stand_in};

#[test]
fn an_example_may_be_for_one_part() {
    let sandbox = Sandbox::new(&[("one@part=1.txt", "1|panic"), ("two@part=2.txt", "panic|2")]);
    assert_eq!(sandbox.run("run-all --accept --json").verdicts(), "accepted accepted");
    assert_eq!(sandbox.recorded("one@part=1").unwrap(), "part1: 1");
    assert_eq!(sandbox.recorded("two@part=2").unwrap(), "part2: 2");
    assert_eq!(sandbox.run("run day01 two").ends(0, "part 2 matches").out, "part2: 2\n");
    sandbox.run("time day01 two").ends(0, "");
    sandbox.run("run day01 two --part 1").ends(1, "on purpose");
}

#[test]
fn settings_come_from_the_name_and_then_from_the_call() {
    let sandbox = Sandbox::new(&[("example@size=7,bytes=12.txt", "size|bytes")]);
    sandbox.write("real", "size|bytes");
    let calls = [
        ("real", "71", "1024"),
        ("real --set size=-3", "-3", "1024"),
        ("real --set size=4,bytes=5", "4", "5"),
        ("example", "7", "12"),
        ("example --set bytes=1 --set bytes=2", "7", "2"),
    ];
    for (call, size, bytes) in calls {
        let ran = sandbox.run(&format!("run day01 {call}"));
        assert_eq!(ran.out, format!("part1: {size}\npart2: {bytes}\n"));
        assert!(!ran.err.contains("warning"), "{}", ran.err);
    }
    assert_eq!(sandbox.run("run-all --json").json()[0]["part2"], "12");
    sandbox.run("run day01 --set size=big").ends(1, "the setting size cannot be \"big\"");
    sandbox.run("time day01 example --set size=big").ends(1, "the setting size");
    sandbox.run("run day01 --set size").ends(2, "KEY=VALUE");
}

#[test]
fn a_bare_count_is_the_steps() {
    let sandbox = Sandbox::new(&[("a@size=7,1e3.txt", "steps|size"), ("b@part=4.txt", "1|2")]);
    for (options, steps) in [("", 1000), (" --set steps=5", 5), (" --steps 6", 6)] {
        let ran = sandbox.run(&format!("run day01 a{options}"));
        assert_eq!(ran.out, format!("part1: {steps}\npart2: 7\n"));
        assert!(!ran.err.contains("warning"), "{}", ran.err);
    }
    sandbox.run("run-all b@").ends(1, "after the @ in the name: the setting part cannot be");
}

#[test]
fn a_setting_that_no_part_reads_draws_a_warning() {
    let sandbox = Sandbox::new(&[("example@szie=7.txt", "size|2")]);
    for line in ["run day01", "run-all --accept", "time day01"] {
        sandbox.run(line).ends(0, "no part that ran reads the setting szie");
    }
    sandbox.run("run day01 --steps 3").ends(0, "reads the setting steps");
}

#[test]
fn a_parser_gets_line_feeds_whatever_the_file_has() {
    let sandbox = Sandbox::new(&[]);
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = "paragraphs\n\nb\nb\n\nc\n|2".replace('\n', end);
        sandbox.write("stdin", &text);
        for file in ["-", "stdin"] {
            assert_eq!(sandbox.run(&format!("run day01 {file} --json")).json()["part1"], "3");
        }
    }
}

#[test]
fn an_example_may_be_pasted_with_its_markdown() {
    let sandbox = Sandbox::new(&[("example.txt", "For example:\n\n```text\n1|2\n```\n")]);
    assert_eq!(sandbox.run("run day01").out, "part1: 1\npart2: 2\n");
    sandbox.write(&day1("example.txt"), "```\n1|2\n```\n\n```\n3|4\n```\n");
    sandbox.run("run day01").ends(1, "example.txt:5:");
}

#[test]
fn part_of_a_name_will_do_if_it_fits_only_one() {
    let cases = [("a.txt", "a|2"), ("a@1.txt", "b|2"), ("c@1.txt", "c|2"), ("c@2.txt", "d|2")];
    let sandbox = Sandbox::new(&cases);
    let answer = |call: &str| sandbox.run(&format!("run {call} --json")).json()["part1"].clone();
    assert_eq!(["15-day01 a", "Y01 a@1", "day01 c@2.txt"].map(answer), ["a", "b", "d"]);
    sandbox.run("run 2015").ends(2, "fits several puzzles: aoc2015-day01, aoc2015-day02");
    sandbox.run("run 2016").ends(2, "the puzzles are aoc2015-day01, aoc2015-day02");
    sandbox.run("run day01 c").ends(2, "fits several cases: c@1, c@2");
    sandbox.run("run day01 d").ends(2, "its cases are a, a@1, c@1, c@2");
    sandbox.run("run day01 d.txt").ends(1, "cannot read d.txt");
    sandbox.write("a", "a file comes first|2");
    assert_eq!(answer("day01 a"), "a file comes first");
}

#[test]
fn a_private_input_in_any_letter_case_comes_before_the_example() {
    let sandbox = Sandbox::new(&[("a.txt", "1|2")]);
    for file in ["example2.txt", "example@size=7.txt", "Private.txt"] {
        sandbox.write(&day1(file), "size|2");
        sandbox.run("run day01").ends(0, &format!("input: {}\n", day1(file)));
    }
}

#[test]
fn run_tells_of_its_time_and_of_the_snapshot() {
    let sandbox = Sandbox::new(&[("example.txt", "size|2")]);
    sandbox.run("run day01").ends(0, "\ntime: ").ends(0, "s\nsnapshot: none\n");
    sandbox.run("run-all --accept").ends(0, "recorded");
    sandbox.run("run day01").ends(0, "snapshot: both parts match");
    sandbox.run("run day01 --part 2").ends(0, "snapshot: part 2 matches");
    sandbox.run("run day01 --set size=7").ends(0, "snapshot: not compared");
    sandbox.write(&day1("example.txt"), "size|3");
    let ran = sandbox.run("run day01");
    ran.ends(0, "differs from inputs/aoc2015-day01/example.snap\n  part 2: expected 2, got 3\n");
    assert_eq!(ran.out, "part1: 71\npart2: 3\n");
}

#[test]
fn a_case_that_goes_wrong_names_the_defaults_that_it_used() {
    let cases =
        [("example.txt", "size|steps"), ("example.snap", "part1: 7"), ("private.txt", "1|2")];
    let sandbox = with_stand_in(Sandbox::new(&cases), "");
    let note = "example.txt ran with the defaults size=71, steps=100; ";
    sandbox.run("run day01 example").ends(0, note).ends(0, "example@size=VALUE.txt");
    sandbox.run("run-all example").ends(1, note).ends(1, "part 1: expected 7, got 71");
    sandbox.run("submit day01 1").ends(1, "the defaults size=71;");
    for orders in ["size|fail", "size, then hang|2"] {
        sandbox.write(&day1("example.txt"), orders);
        sandbox.run("run-all example --timeout 1").ends(1, "the defaults size=71;");
    }
    sandbox.write(&day1("example.txt"), "7|size");
    assert!(!sandbox.run("run day01 example").ends(0, "matches").err.contains("defaults"));
}

#[test]
fn a_year_and_a_day_name_a_puzzle_in_every_command() {
    let sandbox = Sandbox::new(&[("example.txt", "1|2"), ("other.txt", "3|4")]);
    sandbox.write("inputs/aoc2015-day02/example.txt", "5|6");
    assert_eq!(sandbox.run("run 2015-2 --json").json()["part1"], "5");
    sandbox.run("expect 15-01 example --part1 1 --part2 2").ends(0, "aoc2015-day01");
    assert_eq!(sandbox.run("run-all 15-1 --json").verdicts(), "ok missing");
    assert_eq!(sandbox.run("run-all 15-1/ex --json").verdicts(), "ok");
    sandbox.run("run 15-3").ends(2, "no puzzle is called \"aoc2015-day03\"");
}

#[test]
fn without_a_name_it_is_the_puzzle_that_was_saved_last() {
    let mut sandbox = Sandbox::workspace(&[("example.txt", "one|2")]);
    sandbox.env.retain(|(name, _)| *name != "PUPPET_WITHOUT_PUZZLES");
    sandbox.write("inputs/aoc2015-day02/example.txt", "two|2");
    for (minutes, puzzle, answer) in [(1, "aoc2015-day02", "two"), (2, "aoc2015-day01", "one")] {
        let source = File::create(sandbox.path(&format!("crates/{puzzle}/src/more.rs"))).unwrap();
        source.set_modified(SystemTime::now() + Duration::from_mins(minutes)).unwrap();
        let ran = sandbox.run("run --json");
        assert_eq!(ran.ends(0, &format!("{puzzle}, which was saved last")).json()["part1"], answer);
        let stated = sandbox.run("expect example --part1 5");
        stated.ends(0, "which was saved last").ends(0, &format!("{puzzle}/example.snap"));
    }
    sandbox.run("submit 1").ends(2, "required");
    Sandbox::new(&[]).run("run").ends(2, "name the PUZZLE");
}

#[test]
fn a_puzzle_with_one_part_does_not_look_unfinished() {
    let sandbox = with_stand_in(Sandbox::new(&[("private.txt", "1|absent")]), "");
    assert_eq!(sandbox.run("run day01").ends(0, "").out, "part1: 1\n");
    for line in ["run-all --accept", "run-all", "time day01 --markdown"] {
        assert!(!sandbox.run(line).ends(0, "").out.contains("unsolved"), "{line}");
    }
    sandbox.run("run day01 --part 2").ends(2, "has no part 2");
    sandbox.run("submit day01 2").ends(1, "has no part 2");
    sandbox.write(&day1("private.snap"), "part1: 1\npart2: 2");
    assert_eq!(sandbox.run("run-all --accept --json").verdicts(), "changed");
}

#[test]
fn markdown_that_is_left_out_is_named_and_a_case_can_keep_it() {
    let pasted = "Like this:\n```\n1|2\n```";
    let sandbox = Sandbox::new(&[("a.txt", pasted), ("b@markdown=keep.txt", "`1|2`")]);
    for call in ["run day01 a", "time day01 a", "run-all /a --accept"] {
        sandbox.run(call).ends(0, "a.txt: left out all but line 3 as Markdown");
    }
    let kept = sandbox.run("run day01 b");
    assert_eq!(kept.out, "part1: `1\npart2: 2`\n");
    assert!(!kept.err.to_lowercase().contains(" markdown"), "{}", kept.err);

    sandbox.write("refused", "```\n1|2\n```\nmove 1 from 2 to 1");
    sandbox.run("run day01 refused").ends(1, "markdown=keep");
    sandbox.run("time day01 refused --set markdown=keep").ends(0, "");
}

#[test]
fn a_number_matches_whole_in_every_command() {
    let sandbox = Sandbox::workspace(&[("example.txt", "1|2")]);
    for call in
        ["run 015-day01", "time 5-day01", "remove 5-day01 --force", "expect 5-d a --part1 1"]
    {
        sandbox.run(call).ends(2, "no puzzle is called");
    }
    sandbox.run("expect aoc2015-day1 example --part1 1").ends(0, "aoc2015-day01");
}

#[test]
fn a_pipe_among_the_cases_is_not_read() {
    let sandbox = Sandbox::new(&[("a.txt", "1|2"), ("c.txt", "1|2")]);
    let pipes = ["b.txt", "c.snap"].map(|name| sandbox.path(&day1(name)));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    assert!(!sandbox.start("run-all").status().success());
    let told = sandbox.read("err");
    assert!(told.contains("b.txt is no regular") && told.contains("c.snap: it is not a regular"));

    fs::rename(sandbox.path(&day1("b.txt")), sandbox.path(&day1("example.txt"))).unwrap();
    assert!(!sandbox.start("time").status().success());
}
