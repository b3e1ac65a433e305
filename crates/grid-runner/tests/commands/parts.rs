//! Parts that have an input each.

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
