use aoc2021_day13::PUZZLE;

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}

#[test]
fn a_bad_line_has_its_number() {
    for (dot, fold, line) in [("3,4", "z=3", 5), ("3,4", "x=-1", 5), ("3;x", "x=1", 2)] {
        let text = format!("1,1\n{dot}\n\nfold along y=9\nfold along {fold}\n");
        let fault = PUZZLE.parse(&text).err().unwrap().to_string();
        assert!(fault.starts_with(&format!("line {line},")), "{fault}");
    }
}
