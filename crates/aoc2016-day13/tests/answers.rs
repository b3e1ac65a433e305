#[test]
fn stored_answers() {
    grid_cases::check(&aoc2016_day13::PUZZLE);
}
