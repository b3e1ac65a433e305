#[test]
fn stored_answers() {
    grid_cases::check(&aoc2015_day18::PUZZLE);
}
