#[test]
fn stored_answers() {
    grid_cases::check(&aoc2022_day23::PUZZLE);
}
