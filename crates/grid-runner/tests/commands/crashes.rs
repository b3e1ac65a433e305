//! Whatever a puzzle does at run time ends with its case.

use std::io::Read;

use serde_json::json;

use crate::sandbox::{Sandbox, ends_soon, exists};

#[test]
fn a_crash_stops_neither_the_other_part_nor_the_other_cases() {
    let faults = [
        ("overflow", "part 1: the puzzle crashed"),
        ("exit", "part 1: the puzzle called exit, with code 0"),
        ("panic", "on purpose"),
        ("fail", "part 1: on purpose"),
    ];
    for (order, message) in faults {
        let sandbox = Sandbox::new(&[("a.txt", &format!("{order}|2")), ("b.txt", "1|2")]);
        let row = |case, part1, verdict| {
            let puzzle = "aoc2015-day01";
            json!({ "puzzle": puzzle, "case": case, "part1": part1, "part2": "2", "verdict": verdict })
        };
        let rows = json!([row("a", None, "error"), row("b", Some("1"), "accepted")]);
        assert_eq!(sandbox.run("run-all --accept --json").ends(1, message).json(), rows);
        assert_eq!(sandbox.recorded("a"), None);
    }
}

#[test]
fn a_crash_is_reported_by_every_command_and_in_every_step() {
    let sandbox = Sandbox::new(&[("a.txt", "while parsing: exit"), ("b.txt", "1|exit")]);
    assert_eq!(sandbox.run("run day01 a --json").ends(1, "a.txt: parsing: the puzzle").out, "");
    assert_eq!(sandbox.run("run day01 b").ends(1, "b.txt: part 2: the puzzle").out, "part1: 1\n");
    sandbox.run("time day01 b").ends(1, "b.txt: part 2: the puzzle called exit");
    sandbox.write("stdin", "exit|2");
    assert_eq!(sandbox.run("run day01 -").ends(1, "<stdin>: part 1").out, "part2: 2\n");
}

#[test]
fn a_timeout_ends_a_hang_even_one_that_prints() {
    let sandbox = Sandbox::new(&[("a.txt", "hang|2"), ("b.txt", "1|flood"), ("c.txt", "1|2")]);
    let ran = sandbox.run("run-all --timeout 1 --accept --json");
    assert_eq!(ran.ends(1, "a.txt: part 1: timed out").verdicts(), "error error accepted");
    assert_eq!(ran.json()[0]["part2"], "2");
    assert!(!exists(&sandbox.await_hang()));
    for seconds in ["0", "soon", "1e99", "nan"] {
        sandbox.run(&format!("run-all --timeout {seconds}")).ends(2, "number of seconds");
    }
}

#[test]
fn no_process_outlives_the_runner() {
    let sandbox = Sandbox::new(&[("example.txt", "hang|2")]);
    let runner = sandbox.start("run day01");
    let puzzle = sandbox.await_hang();
    // Ctrl-C signals both processes. This kills only the runner, and gives it no time to tidy up.
    drop(runner);
    assert!(ends_soon(&puzzle));
}

#[test]
fn a_slow_part_hides_nothing_that_came_before_it() {
    for (line, shown) in [("run day01 b", "part1: soon\n"), ("run-all", "early")] {
        let sandbox = Sandbox::new(&[("a.txt", "early|2"), ("b.txt", "soon|hang")]);
        let _runner = sandbox.start(line);
        sandbox.await_text("out", shown);
        sandbox.await_hang();
    }
}

#[test]
fn a_panic_gives_a_backtrace_on_request() {
    let mut sandbox = Sandbox::new(&[("example.txt", "panic|2")]);
    assert!(!sandbox.run("run day01").ends(1, "panicked at").err.contains("backtrace"));
    sandbox.env.push(("RUST_BACKTRACE", "1".into()));
    for line in ["run day01", "run-all"] {
        sandbox.run(line).ends(1, "stack backtrace").ends(1, "obey");
    }
}

#[test]
fn a_puzzle_may_print_and_read() {
    let sandbox = Sandbox::new(&[("example.txt", "print|ask")]);
    sandbox.write("stdin", "typed");
    assert_eq!(sandbox.run("run day01").out, "a line\nand halfpart1: printed\npart2: typed\n");
    let answers = sandbox.run("run day01 --json").ends(0, "a line\nand half").json();
    assert_eq!(answers, json!({ "part1": "printed", "part2": "typed" }));
}

#[test]
fn what_a_part_prints_comes_after_the_answer_before_it() {
    let sandbox = Sandbox::new(&[("example.txt", "1|print")]);
    for line in ["run day01", "run day01 --in-process"] {
        assert_eq!(sandbox.run(line).out, "part1: 1\na line\nand halfpart2: printed\n");
    }
}

#[test]
fn a_thread_that_keeps_standard_output_locked_holds_nothing_up() {
    let sandbox = Sandbox::new(&[("example.txt", "keep the lock|2")]);
    assert_eq!(sandbox.run("run-all --accept --timeout 30 --json").verdicts(), "accepted");
}

#[test]
fn output_is_passed_on_at_once_and_a_reader_that_leaves_ends_the_run_quietly() {
    let calls =
        [("run", "flood|2"), ("run", "endless line|2"), ("run", "1|hang"), ("time", "flood|2")];
    for (command, orders) in calls {
        let mut sandbox = Sandbox::new(&[("example.txt", orders)]);
        sandbox.env.push(("RUST_BACKTRACE", "1".into()));
        let mut runner = sandbox.start_piped(&format!("{command} day01"));
        let puzzle = sandbox.await_hang();
        runner.0.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
        assert!(runner.status().success() && ends_soon(&puzzle), "{orders}");
        assert!(sandbox.read("err").lines().all(|line| line.starts_with("input: ")), "{orders}");
    }
}

#[test]
fn a_temporary_folder_that_cannot_hold_a_socket_does_no_harm() {
    let mut sandbox = Sandbox::new(&[("example.txt", "1|2")]);
    let long = "long".repeat(40);
    sandbox.write(&format!("{long}/file"), "");
    sandbox.env.push(("TMPDIR", sandbox.path(&long).display().to_string()));
    assert_eq!(sandbox.run("run day01").out, "part1: 1\npart2: 2\n");
}
