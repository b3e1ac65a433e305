//! `watch`.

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
    std::fs::rename(sandbox.path(&draft), sandbox.path(&source)).unwrap();
    sandbox.await_text("out", "second");
}

#[test]
fn a_crate_that_the_puzzle_uses_is_watched_too() {
    let sandbox = Sandbox::workspace(&[("example.txt", "source|2")]);
    let manifest = "crates/aoc2015-day01/Cargo.toml";
    let dependency = "[dependencies]\ntools.path = \"../tools\"\n";
    sandbox.write(manifest, sandbox.read(manifest) + dependency);
    sandbox.write_source("aoc2015-day01", "tools::PUZZLE");
    sandbox.write("crates/tools/Cargo.toml", "[package]\nname = \"tools\"\nedition = \"2024\"\n");
    sandbox.write_source("tools", "\"blunt\"");
    let _watch = sandbox.start("watch day01");
    sandbox.await_text("out", "blunt");
    sandbox.write_source("tools", "\"sharp\"");
    sandbox.await_text("out", "sharp");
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
