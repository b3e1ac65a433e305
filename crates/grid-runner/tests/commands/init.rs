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

#[test]
fn no_credential_reaches_the_manifest_or_a_message() {
    let mut sandbox = Sandbox::new(&[]);
    sandbox.replace_cargo("cat mine/.init-*/Cargo.toml > seen; exit 1");
    let ran = sandbox.run("init mine --git ssh://me:secret@example.invalid/grids");
    ran.ends(1, "credentials stay out").ends(1, "CI has no key to fetch over SSH");
    let manifest = sandbox.read("seen");
    assert!(manifest.contains("ssh://me@example.invalid/grids"), "{manifest}");
    assert!(!manifest.contains("secret") && !ran.err.contains("secret"));
}
