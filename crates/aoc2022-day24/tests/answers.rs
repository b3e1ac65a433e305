#[test]
fn stored_answers() {
    grid_cases::check(&aoc2022_day24::PUZZLE);
}
