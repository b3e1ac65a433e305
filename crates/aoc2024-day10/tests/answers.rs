#[test]
fn stored_answers() {
    grid_cases::check(&aoc2024_day10::PUZZLE);
}
