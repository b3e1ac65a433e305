#[test]
fn stored_answers() {
    grid_cases::check(&aoc2021_day15::PUZZLE);
}
