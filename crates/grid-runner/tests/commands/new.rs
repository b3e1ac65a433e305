//! `new`.

use std::os::unix::process::ExitStatusExt;
use std::{fs, thread};

use crate::sandbox::Sandbox;

const EDITED: [&str; 2] = ["xtask/Cargo.toml", "xtask/src/registry.rs"];

#[test]
fn new_adds_a_crate_and_three_lines() {
    let sandbox = Sandbox::workspace(&[]);
    let before = EDITED.map(|file| sandbox.read(file)).concat();
    sandbox.run("new a-b").ends(0, "");
    let mut after = EDITED.map(|file| sandbox.read(file)).concat();
    let lines = [
        "    \"a-b\",\n",
        "a-b = { path = \"../crates/a-b\", version = \"0.1.0\", optional = true }\n",
        "    #[cfg(feature = \"a-b\")] &a_b::PUZZLE,\n",
    ];
    for line in lines {
        assert!(after.contains(line), "{after}");
        after = after.replace(line, "");
    }
    assert_eq!(after, before);
    assert_eq!(sandbox.read("crates/a-b/src/lib.rs"), "//! Solves `a-b`.\n");
    assert!(sandbox.path("inputs/a-b/example.txt").exists());
}

#[test]
fn several_at_once_all_land_and_leave_the_lock_file_current() {
    let sandbox = &Sandbox::workspace(&[]);
    let names = ["one", "two", "three", "four", "five", "one"];
    let mut codes = thread::scope(|scope| {
        let threads = names.map(|name| scope.spawn(move || sandbox.run(&format!("new {name}"))));
        threads.map(|thread| thread.join().unwrap().code)
    });
    codes.sort();
    assert_eq!(codes, [0, 0, 0, 0, 0, 2]);
    for (file, name) in itertools::iproduct!(EDITED, names) {
        assert!(sandbox.read(file).contains(&format!("\"{name}\"")), "{name} in {file}");
    }
    assert!(sandbox.cargo("metadata --locked --offline"));
}

#[test]
fn new_refuses_without_touching_anything() {
    let sandbox = Sandbox::workspace(&[]);
    sandbox.write("Cargo.lock", "[[package]]\nname = \"serde_json\"\n");
    sandbox.write("inputs/waiting/example.txt", "kept");
    let manifest = sandbox.read(EDITED[0]);
    let refusals = [
        ("../escape", "valid name"),
        ("2022-day1", "valid name"),
        ("Day1", "valid name"),
        ("a\"b", "valid name"),
        ("a--b", "valid name"),
        ("match", "reserved"),
        ("default", "reserved"),
        ("aoc2015_day02", "exists"),
        ("waiting", "exists"),
        ("serde-json", "dependency"),
        ("depths --download", "names no day"),
    ];
    for (name, why) in refusals {
        sandbox.run(&format!("new {name}")).ends(2, why);
    }
    sandbox.write(EDITED[1], "// mangled");
    sandbox.run("new fresh").ends(1, "registry.rs");

    assert_eq!(sandbox.read(EDITED[0]), manifest);
    for folder in ["crates", "inputs"] {
        assert_eq!(fs::read_dir(sandbox.path(folder)).unwrap().count(), 2);
    }
}

#[test]
fn ctrl_c_lets_new_and_remove_finish() {
    let mut sandbox = Sandbox::workspace(&[]);
    let pause = "echo paused > stage; until [ -e go ]; do sleep 0.01; done; rm go stage";
    let cargo = env!("CARGO");
    sandbox.replace_cargo(&format!("[ $1 = update ] && {{ {pause}; }}; exec '{cargo}' \"$@\""));
    for line in ["new fresh", "remove day01 --force"] {
        let mut command = sandbox.start(line);
        sandbox.await_text("stage", "paused");
        command.interrupt();
        sandbox.write("go", "");
        assert_eq!(command.status().signal(), Some(2));
        assert!(sandbox.cargo("metadata --locked --offline"), "{line}");
        let names = fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(names.filter(|name| name.to_string_lossy().starts_with('.')).count(), 0);
    }
}
