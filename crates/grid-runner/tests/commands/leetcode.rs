//! Examples that state their own answer.

use crate::sandbox::{Sandbox, day1};

const RIGHT: &str = "Input: nums = [1,2]\nOutput: [2, 4]\n";
const WRONG: &str = "Input: nums = [1,2]\nOutput: [2, 5]\n";

fn with_example(text: &str) -> Sandbox {
    Sandbox::with_day("leetcode", &[("example.txt", text)])
}

#[test]
fn an_output_line_needs_no_snapshot() {
    for text in [RIGHT, &format!("Example 1:\n```\n{RIGHT}```\n")] {
        let sandbox = with_example(text);
        assert_eq!(sandbox.run("run-all --json").ends(0, "").verdicts(), "ok");
        assert_eq!(sandbox.run("run day01").ends(0, "Output: matches").out, "part1: [2,4]\n");
        sandbox.run("run-all --accept").ends(0, "");
        assert_eq!(sandbox.recorded("example").unwrap(), "part1: [2,4]");
    }
}

#[test]
fn an_answer_that_contradicts_it_fails_whatever_is_recorded() {
    let sandbox = with_example(WRONG);
    for call in ["run-all --json", "run-all --json --accept"] {
        assert_eq!(sandbox.run(call).ends(1, "expected [2, 5], got [2,4]").verdicts(), "changed");
    }
    assert_eq!(sandbox.recorded("example"), None);
    sandbox.run("run day01").ends(0, "differs from the example's Output:");
    sandbox.run("run-all --accept --force").ends(0, "or the case fails");
    assert_eq!(sandbox.recorded("example").unwrap(), "part1: [2,4]");
    sandbox.run("run-all").ends(1, "change or delete that line");
}

#[test]
fn it_does_not_hold_under_other_settings() {
    let cases = [("example@5.txt", WRONG), ("example@5.snap", "part1: [2,4]")];
    assert_eq!(Sandbox::with_day("leetcode", &cases).run("run-all --json").verdicts(), "ok");
}

#[test]
fn a_fault_in_a_part_has_its_place_in_the_file() {
    let sandbox = with_example(&format!("{RIGHT}\nExample 2:\n{WRONG}"));
    sandbox.run("run-all").ends(1, "part 1: line 5, column 1: this starts a second example");
    sandbox.write(&day1("example.txt"), "```\nnums = [1,x]\n```\n");
    sandbox.run("run day01").ends(1, "part 1: line 2, column 11: x is not of type i32");
}

#[test]
fn new_takes_the_template_for_leetcode_and_a_long_name() {
    let sandbox = Sandbox::workspace(&[]);
    let name = format!("lc1-{}", "long".repeat(20));
    sandbox.run(&format!("new {name}")).ends(0, "");
    assert!(sandbox.read(&format!("crates/{name}/src/lib.rs")).contains("impl Solution"));
    sandbox.run(&format!("remove {name}")).ends(0, "removed");

    sandbox.write("xtask/template/leetcode.rs", "//! puzzle-name");
    for (name, library) in [("lc2", "//! lc2"), ("lcm", "//! Solves `lcm`.\n")] {
        sandbox.run(&format!("new {name}")).ends(0, "");
        assert_eq!(sandbox.read(&format!("crates/{name}/src/lib.rs")), library);
    }
}
