#[test]
fn stored_answers() {
    grid_cases::check(&aoc2020_day17::PUZZLE);
}
