//! An xtask that was built somewhere else.

use crate::sandbox::Sandbox;

#[test]
fn in_a_workspace_it_leaves_the_call_to_that_workspace() {
    let mut sandbox = Sandbox::new(&[("example.txt", "installed|2")]);
    sandbox.replace_cargo("echo \"$*\"; exit 7");
    assert_eq!(sandbox.run("run day01 --json").json()["part1"], "installed");

    sandbox.write("xtask/src/registry.rs", "");
    assert_eq!(sandbox.run("run day01 --json").ends(7, "").out, "xtask run day01 --json\n");
}
