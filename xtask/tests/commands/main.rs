//! The built command on the real puzzles, run in a folder of its own. The tests of `grid-runner`
//! cover puzzles that misbehave.

mod checkout;
mod own_repository;
mod sandbox;
mod season;

use std::fs;

use sandbox::{OCTOPUSES, Sandbox};
use serde_json::json;

const NEVER: &str = "never (cycle of 21 steps from step 44)";

#[test]
fn run_reads_standard_input_and_utf16() {
    let sandbox = Sandbox::new(&[]);
    let utf16 = format!("\u{feff}{}", OCTOPUSES.replace('\n', "\r\n"));
    sandbox.write("wide.txt", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["-", "wide.txt"] {
        assert_eq!(
            sandbox.run(&format!("run aoc2021-day11 {file}")).out,
            format!("part1: 411\npart2: {NEVER}\n")
        );
    }
    let second = sandbox.run("run aoc2021-day11 - --part 2 --json");
    assert_eq!(second.json(), json!({ "part1": null, "part2": NEVER }));
}

#[test]
fn a_spent_budget_fails_one_part_and_shows_the_other() {
    let ran = Sandbox::new(&[]).run("run aoc2021-day11 - --budget 10 --json");
    ran.ends(1, "budget of 10 steps");
    assert_eq!(ran.json(), json!({ "part1": "411", "part2": null }));
}

#[test]
fn faults_get_their_cause_and_exit_code() {
    let sandbox = Sandbox::new(&[
        ("bad.txt", "e\nw\u{1b}[2J"),
        ("fenced.txt", "> ```\n> e\n> wx\n> ```\n"),
        ("one.txt", "e"),
        ("pair.txt", "e\nne"),
        ("none.txt", "\n"),
    ]);
    sandbox
        .run("run aoc2020-day24 bad.txt")
        .ends(1, r"bad.txt:2:2: expected one of e se sw w nw ne, found '\u{1b}'");
    sandbox.run("run aoc2020-day24 fenced.txt").ends(1, "fenced.txt:3:4: expected");
    sandbox.run("run aoc2020-day24 none.txt").ends(1, "empty");
    sandbox.run("run aoc2020-day24 absent.txt").ends(1, "cannot read absent.txt");
    sandbox.run("run aoc2020-day24 pair.txt --steps 1e12").ends(1, "limit");
    sandbox.run("run aoc2020-day24 one.txt --steps 1e30").ends(2, "limit");
    sandbox.run("run aoc2020-day24 one.txt --part 3").ends(2, "has no part 3");
    sandbox.run("run aoc2020-day24 one.txt --part 4").ends(2, "--part");
    sandbox.run("run aoc2020-day42 one.txt").ends(2, "aoc2020-day24, ");
}

#[test]
fn a_private_input_comes_before_the_example() {
    let sandbox = Sandbox::new(&[("inputs/lc289-life/example.txt", "1")]);
    assert_eq!(sandbox.run("run lc289-life --json").json()["part1"], "[[0]]");
    sandbox.write("inputs/lc289-life/private@0.txt", "11");
    assert_eq!(sandbox.run("run lc289-life --json").json()["part1"], "[[1,1]]");
    assert!(sandbox.run("list").out.contains(" example private@0\n"));
}

#[test]
fn run_all_fails_until_every_snapshot_is_right() {
    let sandbox = Sandbox::new(&[("inputs/lc289-life/row@2.txt", "111")]);
    let verdict = || sandbox.run("run-all --json").json()[0]["verdict"].clone();
    sandbox.run("run-all").ends(1, "no snapshot");
    assert_eq!(verdict(), "missing");

    sandbox.write("inputs/lc289-life/row@2.snap.new", "stale");
    sandbox.run("run-all --accept").ends(0, "row@2.snap");
    assert!(
        sandbox.read("inputs/lc289-life/row@2.snap").ends_with("---\npart1: [[0,0,0]]\npart2: 3\n")
    );
    assert!(!sandbox.path("inputs/lc289-life/row@2.snap.new").exists());
    assert_eq!(verdict(), "ok");
    sandbox.run("run-all nothing").ends(2, "no case matches");

    sandbox.write("inputs/lc289-life/row@2.txt", "110");
    sandbox.run("run-all").ends(1, "part 2: expected 3, got 0");
    fs::remove_file(sandbox.path("inputs/lc289-life/row@2.txt")).unwrap();
    sandbox.run("run-all --accept").ends(1, "orphaned");
    sandbox.write("inputs/lc289-lief/a.txt", "1");
    sandbox.run("run-all lief").ends(1, "is no puzzle");
}

#[test]
fn time_reports_each_phase() {
    let timing = Sandbox::new(&[]).run("time aoc2021-day11 - --json").json();
    assert_eq!(timing["puzzle"], "aoc2021-day11");
    for phase in ["parse_ns", "part1_ns", "part2_ns"] {
        assert!(
            (1..=timing["median_ns"].as_u64().unwrap()).contains(&timing[phase].as_u64().unwrap())
        );
    }
}

#[test]
fn show_prints_each_puzzles_last_frame_into_a_pipe() {
    let shows = [
        ("lc289-life", "000\n111\n000", " --steps 1", ".#.\n.#.\n.#.\n"),
        ("aoc2021-day11", "19\n54", " --steps 1", "30\n76\n"),
        ("aoc2021-day11", "87\n88", "", "00\n00\n"),
        ("aoc2020-day24", "e\nne", " --steps 1", " # #\n# #\n"),
        ("aoc2020-day11", "LLL.\nLLL.", "", "#L#.\n#L#.\n"),
        ("aoc2020-day17", "###", " --steps 1", ".#. .#. .#.\n.#. .#. .#.\n.#. .#. .#.\n"),
    ];
    for (puzzle, input, options, last) in shows {
        assert_eq!(
            Sandbox::new(&[("in", input)]).run(&format!("show {puzzle} in{options}")).out,
            last
        );
    }
    let stored = Sandbox::new(&[("inputs/lc289-life/row@2.txt", "000\n111\n000")]);
    assert_eq!(stored.run("show 289 row --set steps=1").out, ".#.\n.#.\n.#.\n");
    Sandbox::new(&[]).run("show aoc2021-day11 - --output a.jpg").ends(2, ".gif or .png");
    Sandbox::new(&[]).run("show aoc2021-day11 - --steps 1e6 --output a.gif").ends(1, "--every");
}
