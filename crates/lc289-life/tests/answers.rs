#[test]
fn stored_answers() {
    grid_cases::check(&lc289_life::PUZZLE);
}
