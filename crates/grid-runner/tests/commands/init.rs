//! How `init` fails. The tests of `xtask` go through a repository that it has started.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use crate::sandbox::Sandbox;

fn entries(sandbox: &Sandbox, folder: &str) -> usize {
    fs::read_dir(sandbox.path(folder)).unwrap().count()
}

#[test]
fn a_failure_leaves_nothing_behind() {
    let mut sandbox = Sandbox::new(&[]);
    // Cargo keeps something even of a fetch that fails.
    sandbox.env.push(("CARGO_HOME", sandbox.path("home").display().to_string()));
    sandbox.env.push(("CARGO_NET_OFFLINE", "true".into()));
    sandbox.write("taken/.notes", "mine");
    sandbox.run("init taken --git missing").ends(1, "not empty");
    sandbox.run("init taken/.notes --git missing").ends(1, "not a folder");
    assert_eq!(entries(&sandbox, "taken"), 1);

    fs::create_dir(sandbox.path("empty")).unwrap();
    for folder in ["empty", "empty/a/b"] {
        let ran = sandbox.run(&format!("init {folder} --git it's-\"missing\""));
        ran.ends(1, "cannot fetch the crates at file:///").ends(1, "it%27s-%22missing%22");
        assert_eq!(entries(&sandbox, "empty"), 0);
    }
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let mut sandbox = Sandbox::new(&[]);
    sandbox.replace_cargo("echo $$ > hanging; exec sleep 100");
    let mut init = sandbox.start("init mine --git missing");
    sandbox.await_hang();
    init.interrupt();
    assert_eq!(init.status().signal(), Some(2));
    assert!(!sandbox.path("mine").exists());
}
