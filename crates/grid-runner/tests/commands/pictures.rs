//! Answers that are letters drawn in dots.

use crate::sandbox::{Sandbox, day1, with_stand_in};

const RIGHT: &str = "That's the right answer!";
const EL: &str = "#...\n#...\n#...\n#...\n#...\n####";
const NO_LETTER: &str = "#..#\n#...\n#...\n#...\n#...\n####";

#[test]
fn a_picture_stays_a_picture_and_matches_its_word() {
    let sandbox = Sandbox::new(&[("example.txt", &format!("{EL}|2"))]);
    assert_eq!(sandbox.run("run-all --accept --json").json()[0]["part1"], EL);
    for (answer, verdict) in [("L", "ok"), ("E", "changed"), (NO_LETTER, "changed")] {
        sandbox.write(&day1("example.txt"), format!("{answer}|2"));
        assert_eq!(sandbox.run("run-all --json").verdicts(), verdict, "{answer}");
    }
    sandbox.run("expect day01 example --part1 L").ends(0, "recorded");
    for (answer, verdict) in [(EL, "ok"), (NO_LETTER, "changed")] {
        sandbox.write(&day1("example.txt"), format!("{answer}|2"));
        assert_eq!(sandbox.run("run-all --json").verdicts(), verdict, "{answer}");
    }
}

#[test]
fn submit_shows_a_picture_and_sends_only_what_the_user_reads_in_it() {
    for (picture, advice) in [(EL, "`--answer L`"), (NO_LETTER, "not of known letters")] {
        let input = format!("{picture}|2");
        let sandbox = with_stand_in(Sandbox::new(&[("private.txt", &input)]), RIGHT);
        sandbox.run("run-all --accept").ends(0, "recorded");
        sandbox.run("submit day01 1 --force").ends(1, advice).ends(1, picture);
        assert_eq!(sandbox.read("calls"), "");

        sandbox.run("submit day01 1 --answer L").ends(0, "sending L");
        assert!(!sandbox.run("run-all").ends(0, "").err.contains("wrong"));
    }
}
