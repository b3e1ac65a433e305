#[test]
fn stored_answers() {
    grid_cases::check(&aoc2019_day24::PUZZLE);
}
