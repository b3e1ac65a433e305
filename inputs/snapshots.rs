//! Asserts every case in this folder against its snapshot, through insta.

#[test]
fn every_case_matches_its_snapshot() {
    grid_cases::review(xtask::PUZZLES, |folder, name, answers| {
        insta::with_settings!({
            snapshot_path => folder,
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, answers) });
    });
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
