//! `watch`.

use std::fs;

use crate::sandbox::{Sandbox, day1, ends_soon};

#[test]
fn each_save_stops_the_run_in_flight_and_starts_another() {
    let cases = [("a.txt", "1|2"), ("example.txt", "source|2"), ("private.txt", "hang|2")];
    let sandbox = Sandbox::workspace(&cases);
    let _watch = sandbox.start("watch day01");
    let hanging = sandbox.await_hang();
    let out = sandbox.read("out");
    assert!(out.find(" example ").unwrap() < out.find(" a ").unwrap(), "{out}");
    assert!(out.contains("first"), "{out}");

    sandbox.write(&day1("private.txt"), "mended|2");
    sandbox.await_text("out", "mended");
    assert!(ends_soon(&hanging));

    sandbox.write_source("aoc2015-day01", "misspelt");
    sandbox.await_text("err", "cannot find value `misspelt`");

    // Many editors save by renaming.
    sandbox.write("crates/aoc2015-day01/src/.draft", "pub static PUZZLE: &str = \"second\";");
    let [draft, source] =
        [".draft", "lib.rs"].map(|name| format!("crates/aoc2015-day01/src/{name}"));
    fs::rename(sandbox.path(&draft), sandbox.path(&source)).unwrap();
    sandbox.await_text("out", "second");
}

#[test]
fn a_crate_that_the_puzzle_comes_to_use_is_watched_too() {
    let sandbox = Sandbox::workspace(&[("example.txt", "source|2")]);
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("out", "first");
    let manifest = "crates/aoc2015-day01/Cargo.toml";
    let dependency = "[dependencies]\ntools.path = \"../tools\"\n";
    sandbox.write("crates/tools/Cargo.toml", "[package]\nname = \"tools\"\nedition = \"2024\"\n");
    sandbox.write_source("tools", "\"blunt\"");
    let plain = sandbox.read(manifest);
    sandbox.write(manifest, plain.clone() + dependency);
    sandbox.write_source("aoc2015-day01", "tools::PUZZLE");
    sandbox.await_text("out", "blunt");
    sandbox.write_source("tools", "\"sharp\"");
    sandbox.await_text("out", "sharp");

    sandbox.write_source("aoc2015-day02", "\"borrowed\"");
    sandbox.write(manifest, plain + &dependency.replace("tools", "aoc2015-day02"));
    sandbox.write_source("aoc2015-day01", "aoc2015_day02::PUZZLE");
    sandbox.await_text("out", "borrowed");
    sandbox.write_source("aoc2015-day02", "\"returned\"");
    sandbox.await_text("out", "returned");
}

#[test]
fn it_outlasts_a_missing_crate_and_a_broken_manifest() {
    let sandbox = Sandbox::workspace(&[("example.txt", "source|2")]);
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("out", "first");

    // This is what a switch to another branch and back does.
    let manifest = sandbox.read("crates/aoc2015-day01/Cargo.toml");
    fs::remove_dir_all(sandbox.path("crates/aoc2015-day01")).unwrap();
    sandbox.await_text("err", "failed to load");
    sandbox.write("crates/aoc2015-day01/Cargo.toml", manifest);
    sandbox.write_source("aoc2015-day01", "\"restored\"");
    sandbox.await_text("out", "restored");

    let root = sandbox.read("Cargo.toml");
    sandbox.write("Cargo.toml", "[[mangled");
    sandbox.write_source("aoc2015-day01", "\"mended\"");
    sandbox.await_text("err", "[[mangled");
    sandbox.write("Cargo.toml", root);
    sandbox.await_text("out", "mended");
}

#[test]
fn it_sees_inputs_that_were_made_again_or_are_links() {
    let sandbox = Sandbox::new(&[("example.txt", "first|2")]);
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("out", "first");
    fs::remove_dir_all(sandbox.path("inputs")).unwrap();
    sandbox.await_text("out", "0 passed, 0 failed");
    sandbox.write(&day1("example.txt"), "again|2");
    sandbox.await_text("out", "again");

    sandbox.write("elsewhere/input", "linked|2");
    let [target, link] = ["elsewhere/input", &day1("private.txt")].map(|it| sandbox.path(it));
    std::os::unix::fs::symlink(target, link).unwrap();
    sandbox.await_text("out", "linked");
    sandbox.write("elsewhere/input", "followed|2");
    sandbox.await_text("out", "followed");
}

#[test]
fn its_own_reading_starts_no_run() {
    let sandbox = Sandbox::new(&[("example.txt", "1|2")]);
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("err", "watching");
    sandbox.write(&day1(".example.txt.swp"), "an editor's");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(sandbox.read("out").matches("total").count(), 1);
}

#[test]
fn without_a_name_it_follows_the_day_that_was_saved_last() {
    let sandbox = Sandbox::workspace(&[("example.txt", "source|2")]);
    sandbox.write("inputs/aoc2015-day02/example.txt", "source|2");
    let _watch = sandbox.start("watch");
    for (puzzle, answer) in [("aoc2015-day01", "one"), ("aoc2015-day02", "two")] {
        sandbox.write_source(puzzle, &format!("{answer:?}"));
        sandbox.await_text("out", answer);
    }
    sandbox.write("inputs/aoc2015-day02/example.txt", "pasted|2");
    sandbox.await_text("out", "pasted");
    sandbox.run("new 15-3").ends(0, "");
    sandbox.await_text("err", "watching aoc2015-day03");
}
