#[test]
fn stored_answers() {
    grid_cases::check(&aoc2023_day16::PUZZLE);
}
