//! What the compiler says about the usual mistakes in `stencil!`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The compiler's messages about a crate of these rules, which are empty if it compiles.
fn messages(rules: &str) -> String {
    let program = std::env::current_exe().unwrap();
    let libraries = program.parent().unwrap();
    // Cargo has just brought this library up to date, so no other build of it is newer in content.
    let files = libraries.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_core = |name: &str| name.starts_with("libgrid_core-") && name.ends_with(".rlib");
    let builds = files.filter(|path| path.file_name().unwrap().to_str().is_some_and(is_core));
    let core = builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap();

    let mut compiler = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "-",
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "-Awarnings",
            "--out-dir",
        ])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("stencil-mistakes"))
        .arg(format!("-Ldependency={}", libraries.display()))
        .arg(format!("--extern=grid_core={}", core.display()))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(compiler.stdin.take().unwrap(), "use grid_core::*;\nstencil! {{\n{rules}\n}}\n")
        .unwrap();
    String::from_utf8(compiler.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn loose_forms_are_accepted() {
    let rules = "
        fn one_cell([a]) { a.west() }
        fn a_tuple([a, b]) { (b.here, a.here) }
        fn bare_planes([a, b]) { [b, a] }
        fn bare_operands([a, b]) { [a & !b, a | b] }
        fn values([a], n: u8, table: Table<1>, ways: &[Point], turn % 2) {
            [table.look_up([a.at(ways[turn].x, -2)]) & a.neighbours().exactly(n).when(n > 1 && turn == 0)]
        }
        fn own_methods([a], turn % 2) {
            struct Dial { here: bool }
            impl Dial {
                fn at(&self, notch: u8) -> bool { notch > 3 }
                fn north(&self) -> bool { true }
            }
            let dial = Dial { here: true };
            [a.here.when(dial.at(5) && dial.here && dial.north() || turn == 0)]
        }
        fn a_pattern([Near { here, .. }, _]) { [*here] }";
    assert_eq!(messages(rules), "");
}

#[test]
fn each_mistake_gives_one_error_that_names_its_cure() {
    let mistakes = [
        ("fn f([a], turn % 0) { [a.here] }", "period is at least 1"),
        ("fn f([first, .., last]) { [last.here] }", "`_[3]`"),
        ("fn f([first, rest @ ..]) { [first.here] }", "`rest[3]`"),
        ("fn f([a]) { [a.here]; }", "no semicolon"),
        ("fn f([a]) { [a.neighbours()] }", "test a count"),
        ("fn f(a) { [a.here] }", "square brackets"),
        ("fn f([a], turn) { [a.here] }", "`turn % 4`"),
        ("fn f([a]) -> bool { a.here }", "no return type"),
    ];
    assert_one_error_each(&mistakes);
}

/// The macro cannot see these, and its documentation lists them.
#[test]
fn the_compilers_own_errors_come_once_and_as_documented() {
    assert_one_error_each(&[
        (
            "fn f([a], turn % 2) { [a.here.when(turn == 0 && a.west())] }",
            "expected `bool`, found type parameter `W`",
        ),
        ("fn f([a, b]) { [a.west() & b] }", "found `&Near<W>`"),
        (
            "fn f([a]) { [if a.here { a.west() } else { a.east() }] }",
            "expected `bool`, found type parameter `W`",
        ),
        (
            "fn f([a], turn % 2) { [a.here & (turn == 1)] }",
            "expected type parameter `W`, found `bool`",
        ),
    ]);
}

#[track_caller]
fn assert_one_error_each(mistakes: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (rule, cure) in mistakes {
        let said = messages(rule);
        let errors =
            said.lines().filter(|line| line.starts_with("error") && !line.contains("aborting"));
        if errors.count() != 1 || !said.contains(cure) {
            wrong += &format!("{rule}\n{said}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
