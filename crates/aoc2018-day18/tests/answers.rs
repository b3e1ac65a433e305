#[test]
fn stored_answers() {
    grid_cases::check(&aoc2018_day18::PUZZLE);
}
