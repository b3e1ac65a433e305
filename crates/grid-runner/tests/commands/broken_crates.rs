//! A puzzle that does not compile harms no other.

use crate::sandbox::Sandbox;

#[test]
fn a_broken_crate_is_an_error_of_its_own_cases_only() {
    let sandbox = Sandbox::workspace(&[("a.txt", "1|2"), ("b.txt", "1|2")]);
    sandbox.write("inputs/aoc2015-day02/example.txt", "source|2");
    sandbox.write_source("aoc2015-day01", "misspelt");
    sandbox.write_source("aoc2015-day02", "{ let spare = 1; \"second\" }");

    let all = sandbox.run("run-all --accept --json");
    assert_eq!(all.ends(1, "aoc2015-day01 does not build").verdicts(), "error error accepted");
    assert_eq!(all.err.matches("cannot find value `misspelt`").count(), 1, "{}", all.err);
    assert_eq!(all.err.matches("unused variable: `spare`").count(), 1, "{}", all.err);

    assert_eq!(sandbox.run("run day02").ends(0, "match").out, "part1: second\npart2: 2\n");
    sandbox.run("run day01 a").ends(1, "cannot find value `misspelt`");
    assert_eq!(sandbox.run("time --json").ends(1, "misspelt").json()[0]["puzzle"], "aoc2015-day02");
    assert!(sandbox.run("list").out.contains("aoc2015-day01  a b\n"));
    sandbox.run("new fresh").ends(0, "");

    // This crate compiles, and the fault shows only where it is used.
    sandbox.write("crates/aoc2015-day01/src/lib.rs", "");
    let all = sandbox.run("run-all aoc --json");
    assert_eq!(all.ends(1, "cannot find value `PUZZLE`").verdicts(), "error error ok");
}

#[test]
fn forced_colours_leave_no_codes_in_an_error() {
    let mut sandbox = Sandbox::workspace(&[("a.txt", "1|2")]);
    sandbox.env.push(("CARGO_TERM_COLOR", "always".into()));
    sandbox.write_source("aoc2015-day01", "misspelt");
    let ran = sandbox.run("run day01 a");
    assert!(!ran.ends(1, "misspelt").err.contains("u{1b}"), "{}", ran.err);
}
