#[test]
fn stored_answers() {
    grid_cases::check(&aoc2021_day05::PUZZLE);
}
