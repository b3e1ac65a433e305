//! Asserts every case in this folder against its snapshot, through insta.

use std::panic::{AssertUnwindSafe, catch_unwind};

use xtask::{Case, Inputs, Outcome, PUZZLES};

fn assert_case(case: &Case) {
    let Outcome { answers, errors, .. } = Outcome::of(case);
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    let path = case.snapshot_path();
    let recorded = grid_cases::snapshot::read(&path).unwrap().unwrap_or_default();
    // insta reads a snapshot that was typed by hand as empty, so it sees one only to replace it.
    let as_insta_writes = format!("---\n{answers}\n");
    let is_plain =
        std::fs::read_to_string(&path).is_ok_and(|text| text.ends_with(&as_insta_writes));
    if !is_plain && recorded.to_string() == answers.to_string() {
        return;
    }
    insta::with_settings!({
        snapshot_path => case.path.parent().unwrap(),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(case.name(), answers) });
}

#[test]
fn every_case_matches_its_snapshot() {
    let Inputs { cases, strays, .. } = Inputs::scan(&Inputs::folder().unwrap(), PUZZLES).unwrap();
    assert!(!cases.is_empty());
    // Going on after a failure gives `cargo insta review` every change at once.
    let fails = |case: &&Case| catch_unwind(AssertUnwindSafe(|| assert_case(case))).is_err();
    let failed = cases.iter().filter(fails).map(Case::title);
    let faults: Vec<_> = failed.chain(strays.into_iter().map(|stray| stray.complaint)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn accept_writes_what_insta_writes() {
    let record = |command: &mut assert_cmd::Command| {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("inputs/lc289-life");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("v1.2 row@3.txt"), "111").unwrap();
        command.current_dir(&root).assert().success();
        std::fs::read_to_string(folder.join("v1.2 row@3.snap")).unwrap()
    };
    let mut insta = assert_cmd::Command::new(std::env::current_exe().unwrap());
    assert_eq!(
        record(assert_cmd::cargo_bin_cmd!("xtask").args(["run-all", "--accept"])),
        record(insta.arg("every_case_matches_its_snapshot").env("INSTA_UPDATE", "always")),
    );
}
