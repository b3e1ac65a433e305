#[test]
fn stored_answers() {
    grid_cases::check(&aoc2019_day18::PUZZLE);
}
