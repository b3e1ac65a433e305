//! What a build prints, and what it does to the programs that are running.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use crate::sandbox::Sandbox;

#[test]
fn a_long_build_is_mentioned_once_in_a_log() {
    let mut sandbox = Sandbox::workspace(&[("example.txt", "source|2")]);
    let cargo = env!("CARGO");
    sandbox.replace_cargo(&format!(
        "until grep -q building err; do sleep 0.1; done; exec '{cargo}' \"$@\""
    ));
    let mut run = sandbox.start("run day01");
    assert!(run.status().success());
    let log = sandbox.read("err");
    assert!(log.starts_with("building aoc2015-day01\ninput: ") && !log.contains('\r'), "{log}");
}

/// Windows would refuse to replace or delete it.
#[test]
fn the_file_of_a_program_in_use_is_left_alone() {
    let sandbox = Sandbox::workspace(&[("example.txt", "source|2"), ("private.txt", "hang|2")]);
    let files = || {
        let folder = fs::read_dir(sandbox.path("target/release/xtask-children")).unwrap();
        BTreeMap::from_iter(folder.flatten().map(|it| (it.path(), it.metadata().unwrap().ino())))
    };
    let _hanging = sandbox.start("run day01 private");
    sandbox.await_hang();
    let in_use = files();

    sandbox.run("run day01 example").ends(0, "");
    assert_eq!(files(), in_use);
    sandbox.write_source("aoc2015-day01", "\"second\"");
    assert_eq!(sandbox.run("run day01 example").out, "part1: second\npart2: 2\n");
    let later = files();
    assert!(in_use.iter().all(|(path, number)| later.get(path) == Some(number)));
}
