//! A day in a repository from `init`, which takes our crates from a local git URL.

use std::process::Command;

use crate::checkout::Checkout;
use crate::sandbox::Ran;

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");
/// We have a puzzle of this name too.
const DAY: &str = "crates/aoc2021-day15";

const USUAL_SETTINGS: &str = "[profile.test]\nincremental = true\ncodegen-units = 256\n";

const SLOW_RULE: &str = "
#[inline(never)]
fn either<W: grid_core::Word>(a: W, b: W) -> W { a | b }
grid_core::stencil! { fn slow([cells]) { [either(cells.here, cells.north())] } }
";

#[test]
#[ignore = "needs git, and builds the core again; .ci/run includes it"]
fn a_day_from_init_to_remove() {
    let (ours, mine) = (Checkout::copy("own/our crates"), Checkout::vacant("own/it's mine"));
    ours.commit();
    // Cargo also reads the configuration of our workspace above, which a user does not have.
    mine.write("../.cargo/config.toml", USUAL_SETTINGS);
    let xtask = || Command::new(XTASK);
    let init = xtask().arg("init").arg(&mine.root).arg("--git").arg(&ours.root).output();
    Ran::of(init.unwrap()).ends(0, "");
    mine.run("cargo xtask run-all").ends(0, "no puzzles yet");
    let vectors = |lock: String| {
        lock.split("\n\n").find(|it| it.contains("name = \"fearless_simd\"")).unwrap().to_owned()
    };
    assert_eq!(vectors(mine.read("Cargo.lock")), vectors(ours.read("Cargo.lock")));
    mine.commit();
    let lists = ["xtask/Cargo.toml", "xtask/src/registry.rs", "Cargo.lock"];
    let at_first = lists.map(|file| mine.read(file));

    solve_a_day(&mine);
    // This build of xtask has a day 15 of its own, which it must not run here.
    let mut installed = xtask();
    installed.current_dir(&mine.root).args(["run", "2021-15"]);
    installed.envs(mine.command("cargo").get_envs().map(|(name, value)| (name, value.unwrap())));
    assert_eq!(Ran::of(installed.output().unwrap()).out, "part1: 8\n");
    debug_it(&mine);
    solve_a_leetcode_problem(&mine);
    time_it_beside_a_slow_rule(&mine);

    mine.run("cargo xtask remove 21-15").ends(1, "not committed");
    mine.commit();
    for puzzle in ["21-15", "slow"] {
        mine.run(&format!("cargo xtask remove {puzzle}")).ends(0, "removed");
    }
    assert_eq!(lists.map(|file| mine.read(file)), at_first);
}

/// Adds a day with one part from an edited template, and accepts and tests its answer.
fn solve_a_day(mine: &Checkout) {
    mine.replace("xtask/template/lib.rs", "_text", "_input");
    mine.run("cargo xtask new 2021-15").ends(0, "");
    mine.run("cargo fmt --all --check").ends(0, "");
    let source = &format!("{DAY}/src/lib.rs");
    mine.replace(
        source,
        "Answer::UNSOLVED",
        "text::integers(_input).unwrap().iter().sum::<u8>().into()",
    );
    mine.replace(source, "Answer::UNSOLVED", "Answer::NO_SUCH_PART");
    mine.write("inputs/aoc2021-day15/example.txt", "200\n100\n");
    mine.run("cargo xtask run").ends(1, "overflow");
    mine.write("inputs/aoc2021-day15/example.txt", "3\n5\n");
    mine.run("cargo xtask run-all --accept").ends(0, "+ part1: 8");

    let test = mine.run("cargo test --package aoc2021-day15");
    test.ends(0, "Compiling aoc2021-day15");
    assert!(test.out.contains("stored_answers ... ok"), "{}", test.out);
    assert!(
        !test.err.contains("Compiling grid-core") && !test.err.contains("warning"),
        "{}",
        test.err
    );
    mine.run("cargo test --package xtask --test snapshots --no-default-features --features aoc2021-day15").ends(0, "");
}

fn solve_a_leetcode_problem(mine: &Checkout) {
    // This is the longest name that `new` takes.
    let name = format!("lc1-{}", "x".repeat(86));
    mine.run(&format!("cargo xtask new {name}")).ends(0, "");
    mine.run("cargo fmt --all --check").ends(0, "");
    mine.write(&format!("inputs/{name}/example.txt"), "Input: grid = [[1],[2]]\nOutput: 2\n");
    let stub = r#"todo!("solve it for these {} rows", grid.len())"#;
    mine.replace(&format!("crates/{name}/src/lib.rs"), stub, "grid.len() as i32");
    assert_eq!(mine.run("cargo xtask run-all lc1 --json").json()[0]["verdict"], "ok");
    mine.run(&format!("cargo test --package {name}")).ends(0, "");
    mine.run("cargo xtask remove lc1 --force").ends(0, "removed");
}

fn debug_it(mine: &Checkout) {
    let debug = mine.run("cargo xtask debug 21-15");
    let source = mine.read(&format!("{DAY}/src/lib.rs"));
    let line = source.lines().position(|line| line.contains("fn part1")).unwrap() + 1;
    debug.ends(0, &format!("`break aoc2021-day15/src/lib.rs:{line}`"));
    if cfg!(unix) {
        // Only debug information holds the name of a function's argument.
        let program = mine.command("sh -c").arg(format!("set -- {}cat \"$1\"", debug.out)).output();
        assert!(String::from_utf8_lossy(&program.unwrap().stdout).contains("\0_input\0"));
        let solved = mine.command("sh -c").arg(&debug.out).output().unwrap();
        assert_eq!(Ran::of(solved).out, "part1: 8\n");
    }
}

fn time_it_beside_a_slow_rule(mine: &Checkout) {
    mine.run("cargo xtask new slow").ends(0, "");
    let source = "crates/slow/src/lib.rs";
    mine.write(source, mine.read(source) + SLOW_RULE);
    mine.replace(source, "Answer::UNSOLVED", "std::hint::black_box(slow()); 1.into()");
    mine.write("inputs/slow/example.txt", "1\n");
    let timed = mine.run("cargo xtask time --readme");
    timed.ends(0, "README.md");
    assert!(mine.read("README.md").contains("| [aoc2021-day15](crates/aoc2021-day15) | example |"));
    // Only there is a rule compiled for vectors that a plain function may not use.
    if cfg!(all(target_arch = "x86_64", unix)) {
        timed.ends(0, "slow has a rule that is not inlined");
        assert_eq!(timed.err.matches("not inlined").count(), 1);
    }

    // Debug information names the functions that were inlined, which is no reason to warn.
    mine.replace(source, "inline(never)", "inline(always)");
    let manifest = mine.read("Cargo.toml");
    let profile = "[profile.release.package.slow]\ndebug = true\n";
    mine.write("Cargo.toml", format!("{manifest}{profile}"));
    mine.replace("Cargo.toml", "xtask = { opt-level = 0", "xtask = { strip = false, opt-level = 0");
    let mended = mine.run("cargo xtask time slow");
    assert!(mended.code == 0 && !mended.err.contains("not inlined"), "{}", mended.err);
    mine.write("Cargo.toml", manifest);
}
