//! Answers that are recorded, stated beforehand or typed by hand.

use std::thread;

use crate::sandbox::{Sandbox, day1};

#[test]
fn parts_are_recorded_as_they_are_solved_and_never_dropped() {
    let sandbox = Sandbox::new(&[]);
    let (one, both) = (Some("part1: 7"), Some("part1: 7\npart2:\n  #.\n\n   #"));
    let story = [
        ("unsolved|unsolved", " --accept", "unsolved", None),
        ("7|unsolved", "", "missing", None),
        ("7|unsolved", " --accept", "accepted", one),
        ("7|unsolved", "", "ok", one),
        ("7|#. \n\n #\n", "", "changed", one),
        ("7|#. \n\n #\n", " --accept", "accepted", both),
        ("7|#. \n\n #\n", "", "ok", both),
        ("7|unsolved", " --accept", "changed", both),
        ("8|fail", " --accept", "error", both),
    ];
    for (input, option, verdict, recorded) in story {
        sandbox.write(&day1("a.b.txt"), input);
        assert_eq!(sandbox.run(&format!("run-all --json{option}")).verdicts(), verdict, "{input}");
        assert_eq!(sandbox.recorded("a.b").as_deref(), recorded, "{input}");
    }
}

#[test]
fn expect_states_one_part_and_keeps_the_other() {
    let sandbox = Sandbox::new(&[("example@size=7.txt", "unsolved|unsolved")]);
    sandbox.run("expect day01 example --part2 -5").ends(0, "example@size=7.snap");
    sandbox.run("expect day01 example --part1 6").ends(0, "");
    sandbox.run("expect day01 example --part1 7").ends(0, "- part1: 6\n  + part1: 7");
    assert_eq!(sandbox.recorded("example@size=7").unwrap(), "part1: 7\npart2: -5");
    for (input, verdict) in [("unsolved|unsolved", "changed"), ("7|5", "changed"), ("7|-5", "ok")] {
        sandbox.write(&day1("example@size=7.txt"), input);
        assert_eq!(sandbox.run("run-all --json").verdicts(), verdict);
    }
}

#[test]
fn two_calls_of_expect_at_once_lose_no_part() {
    let sandbox = &Sandbox::new(&[("example.txt", "")]);
    for round in 0..20 {
        thread::scope(|scope| {
            for part in [1, 2] {
                let line = format!("expect day01 example --part{part} -3,{round}");
                scope.spawn(move || sandbox.run(&line).code);
            }
        });
        let both = format!("part1: -3,{round}\npart2: -3,{round}");
        assert_eq!(sandbox.recorded("example").unwrap(), both);
    }
}

#[test]
fn expect_refuses_what_could_never_be_checked() {
    let sandbox = Sandbox::new(&[("two@part=2.txt", "1|2")]);
    sandbox.run("expect day01 two --part1 1").ends(2, "for part 2 only");
    sandbox.run("expect day01 two").ends(2, "--part1");
    sandbox.run("expect day01 two --part2 --part1").ends(2, "not an answer");
    sandbox.run("expect day01 two --part2=").ends(2, "empty");
    sandbox.run("expect day01 ../three --part2 1").ends(2, "its cases are two@part=2");
    assert_eq!(sandbox.recorded("two@part=2"), None);
}

#[test]
fn a_typed_snapshot_is_honoured_or_refused_with_the_reason() {
    let sandbox = Sandbox::new(&[("a.txt", "1|2"), ("a.snap", "\u{feff}Part 1: 1\r\npart2:2")]);
    assert_eq!(sandbox.run("run-all --json").verdicts(), "ok");
    sandbox.write(&day1("a.snap"), "part1: 1\npart2: 3\n");
    sandbox.run("run-all").ends(1, "part 2: expected 3, got 2");

    sandbox.write(&day1("a.snap"), "1\n2");
    for line in ["run-all --accept", "expect day01 a --part1 1"] {
        sandbox.run(line).ends(1, "a.snap: line 1: expected `part1: ANSWER`");
    }
    sandbox.run("run day01 a").ends(0, "a.snap: line 1: expected");
    assert_eq!(sandbox.read(&day1("a.snap")), "1\n2");
}

/// NFS refuses an exclusive lock on a file that is open only for reading.
#[test]
fn no_lock_is_taken_on_an_input() {
    let sandbox = Sandbox::new(&[("a.txt", "1|2")]);
    let input = std::fs::File::open(sandbox.path(&day1("a.txt"))).unwrap();
    input.lock_shared().unwrap();
    for line in ["expect day01 a --part1 1", "run-all --accept"] {
        assert!(sandbox.start(line).status().success());
    }
}
