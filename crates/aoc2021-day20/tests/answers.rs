use aoc2021_day20::PUZZLE;

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}

#[test]
fn faults_have_their_line_in_the_whole_input() {
    let fault = |length, image| PUZZLE.parse(&format!("{}\n\n{image}", ".".repeat(length))).err();
    assert!(fault(511, "#").unwrap().to_string().contains("512 pixels, found 511"));
    assert!(fault(512, "#.\n.x").unwrap().to_string().starts_with("line 4, column 2"));
}
