//! What `submit` remembers of the site's replies, which come from a stand-in for aoc-cli.

use crate::sandbox::{Ran, Sandbox, day1, with_stand_in};

const RIGHT: &str = "That's the right answer!";
const TOO_HIGH: &str = "That's not the right answer; your answer is too high.";
const TOO_LOW: &str = "That's not the right answer; your answer is too low.";

fn sandbox() -> Sandbox {
    with_stand_in(Sandbox::new(&[("private.txt", "50|2")]), "")
}

fn submit(sandbox: &mut Sandbox, arguments: &str, reply: &str) -> Ran {
    sandbox.env.push(("REPLY_WORDS", reply.into()));
    sandbox.run(&format!("submit day01 {arguments}"))
}

/// The answers that reached the site.
fn sent(sandbox: &Sandbox) -> String {
    Vec::from_iter(sandbox.read("calls").lines().flat_map(|call| call.rsplit(' ').next())).join(" ")
}

#[test]
fn nothing_is_sent_that_is_known_to_be_wrong_or_already_accepted() {
    let sandbox = &mut sandbox();
    submit(sandbox, "1", TOO_HIGH).ends(1, "too high");
    submit(sandbox, "1 --answer -10", TOO_LOW).ends(1, "too low");
    submit(sandbox, "1 --answer 7", "That's not the right answer.").ends(1, "is wrong");
    let refusals = [
        ("1", "50 is too high"),
        ("1 --answer 100", "50 is too high"),
        ("1 --answer -11", "-10 is too low"),
        ("1 --answer 7", "7 is wrong"),
    ];
    for (arguments, why) in refusals {
        submit(sandbox, arguments, RIGHT).ends(1, why).ends(1, "nothing was sent");
    }
    sandbox.run("run day01").ends(0, "part 1: 50 is known to be wrong");
    assert!(!sandbox.run("run-all").ends(1, "50 is known to be wrong").err.contains("guesses"));

    submit(sandbox, "2 --answer 100", RIGHT).ends(0, "recorded");
    submit(sandbox, "2", RIGHT).ends(1, "already accepted 100");
    submit(sandbox, "1 --force", RIGHT).ends(0, "recorded");
    assert_eq!(sent(sandbox), "50 -10 7 100 50");
    assert_eq!(sandbox.recorded("private").unwrap(), "part1: 50\npart2: 100");
}

#[test]
fn guesses_belong_to_their_input_and_a_snapshot_is_no_verdict() {
    let sandbox = &mut sandbox();
    sandbox.run("run-all --accept").ends(0, "recorded");
    submit(sandbox, "1", TOO_HIGH).ends(1, "sending 50");
    sandbox.write(&day1("private.txt"), "50|3");
    submit(sandbox, "1", TOO_LOW).ends(1, "sending 50");
    sandbox.write(&day1("private.txt"), "\u{feff}50|2\r\n");
    submit(sandbox, "1", RIGHT).ends(1, "said that 50 is too high");
}

#[test]
fn a_wait_is_remembered() {
    let replies = [
        (format!("{TOO_LOW} Please wait 10 minutes before trying again."), "10m 0s"),
        ("You gave an answer too recently. You have 9m 59s left to wait.".into(), "9m 59s"),
    ];
    for (reply, span) in replies {
        let sandbox = &mut sandbox();
        submit(sandbox, "1", &reply).ends(1, span);
        submit(sandbox, "1 --answer 60", RIGHT).ends(1, "wait, with ").ends(1, "s left");
        sandbox.write(&day1("private.guesses"), "wait until 1733029260");
        submit(sandbox, "1 --answer 70", RIGHT).ends(0, "recorded");
        assert_eq!(sent(sandbox), "50 70");
    }
}

#[test]
fn a_reply_that_judges_nothing_leaves_no_trace() {
    let sandbox = &mut sandbox();
    for reply in ["Too high a load", "You don't seem to be solving the right level."] {
        submit(sandbox, "1", reply).ends(1, "nothing was recorded");
    }
    assert!(!sandbox.path(&day1("private.guesses")).exists());
}

#[test]
fn nothing_is_sent_by_mistake() {
    let sandbox = &mut sandbox();
    submit(sandbox, "1 --answer --force", RIGHT).ends(2, "not an answer");
    sandbox.write(&day1("private.guesses"), "# Mine\n50");
    submit(sandbox, "1", RIGHT).ends(1, "private.guesses: line 2: expected");
    assert_eq!(sent(sandbox), "");
}

#[test]
fn accept_keeps_what_the_site_accepted_unless_forced() {
    let mut sandbox = Sandbox::new(&[("private.txt", "source|unsolved")]);
    sandbox.env.push(("PUPPET_SOURCE", "50".into()));
    let sandbox = &mut with_stand_in(sandbox, "");
    submit(sandbox, "1", RIGHT).ends(0, "recorded");
    for broken in ["51", "#.\n.#"] {
        sandbox.env.push(("PUPPET_SOURCE", broken.into()));
        let refused = sandbox.run("run-all --accept --json");
        assert_eq!(refused.ends(1, "the site accepted 50").verdicts(), "changed");
        assert_eq!(sandbox.recorded("private").unwrap(), "part1: 50");
    }
    sandbox.env.push(("PUPPET_SOURCE", "51".into()));
    sandbox.run("run-all --accept --force").ends(0, "known to be wrong");
    assert_eq!(sandbox.recorded("private").unwrap(), "part1: 51");
}

#[test]
fn a_rejected_answer_fails_although_its_snapshot_agrees() {
    let sandbox = &mut sandbox();
    // With other settings, the same text has other answers.
    sandbox.write(&day1("private@5.txt"), "50|2");
    sandbox.run("run-all --accept").ends(0, "recorded");
    submit(sandbox, "1", TOO_HIGH).ends(1, "too high");
    assert_eq!(sandbox.run("run-all --json").ends(1, "50 is too high").verdicts(), "changed ok");
}

#[test]
fn blank_lines_in_the_input_lose_no_verdict() {
    let sandbox = &mut with_stand_in(Sandbox::new(&[("private.txt", "|2|\na\nb")]), "");
    submit(sandbox, "2", TOO_HIGH).ends(1, "too high");
    for input in ["\n|2|\na\nb", "|2|\na\n\nb\n\n"] {
        sandbox.write(&day1("private.txt"), input);
        submit(sandbox, "2", RIGHT).ends(1, "2 is too high");
    }
}

#[test]
fn an_answer_whose_verdict_was_lost_is_not_sent_again() {
    let sandbox = &mut sandbox();
    sandbox.env.push(("INTERRUPT", "1".into()));
    assert!(!sandbox.start("submit day01 1").status().success());
    sandbox.env.pop();
    submit(sandbox, "1", RIGHT).ends(1, "50 was sent before");
    assert!(!sandbox.run("run-all").err.contains("wrong"));
    submit(sandbox, "1 --force", RIGHT).ends(0, "recorded");
    assert_eq!(sent(sandbox), "50 50");
}

#[test]
fn only_an_answer_that_cannot_have_arrived_is_forgotten() {
    let logs = [("error trying to connect: dns error", 0), ("operation timed out", 1)];
    for (log, next_code) in logs {
        let sandbox = &mut sandbox();
        sandbox.env.push(("HTTP_ERROR", log.into()));
        sandbox.run("submit day01 1").ends(1, "ADVENT_OF_CODE_SESSION");
        sandbox.env.pop();
        submit(sandbox, "1", RIGHT).ends(next_code, "");
    }
}
