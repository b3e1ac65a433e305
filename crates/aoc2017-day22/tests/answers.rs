#[test]
fn stored_answers() {
    grid_cases::check(&aoc2017_day22::PUZZLE);
}
