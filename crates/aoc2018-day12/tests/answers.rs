use aoc2018_day12::PUZZLE;

#[test]
fn stored_answers() {
    grid_cases::check(&PUZZLE);
}

#[test]
fn a_bad_note_has_its_line() {
    let faults =
        [("#.#.# => x", "like"), ("...## => .", "disagrees"), ("..... => #", "infinitely")];
    for (note, cause) in faults {
        let text = format!("initial state: #..#\r\n\r\n...## => #\r\n{note}\r\n");
        let fault = PUZZLE.parse(&text).err().unwrap().to_string();
        assert!(fault.starts_with("line 4,") && fault.contains(cause), "{fault}");
    }
}
