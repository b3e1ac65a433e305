#[test]
fn stored_answers() {
    grid_cases::check(&aoc2024_day16::PUZZLE);
}
