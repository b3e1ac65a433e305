//! The table of times in Markdown.

use crate::sandbox::Sandbox;

#[test]
fn the_readme_gets_the_table_between_its_markers_and_nothing_else_changes() {
    let sandbox = Sandbox::new(&[("example|*.txt", "1|unsolved")]);
    let (before, after) = ("See `<!-- times -->`.\r\n<!-- times -->\r\n", "<!-- /times -->\r\nEnd");
    sandbox.write("README.md", format!("{before}stale\r\n{after}"));
    sandbox.run("time 15-1 --readme").ends(0, "README.md");

    let readme = sandbox.read("README.md");
    let table = readme.strip_prefix(before).unwrap().strip_suffix(after).unwrap().trim();
    let rows = table.split("\r\n").map(|row| Vec::from_iter(row.split(" | ")));
    let [_, _, day, total] = &Vec::from_iter(rows)[..] else { panic!("{table}") };
    assert_eq!(day[..2], ["| [aoc2015-day01](crates/aoc2015-day01)", r"example\|\*"]);
    assert_eq!(day[4], "unsolved");
    assert_eq!(total.last().unwrap().replace('*', ""), day[5]);

    // The second puzzle has no input.
    sandbox.run("time --readme").ends(1, "README.md is unchanged");
    assert_eq!(sandbox.read("README.md"), readme);
}

#[test]
fn a_readme_without_both_markers_is_refused() {
    let sandbox = Sandbox::new(&[("example.txt", "panic|2")]);
    sandbox.run("time day01 --readme").ends(1, "README.md");
    for text in ["", "<!-- times -->\nmine\n", "<!-- /times -->\n<!-- times -->\n"] {
        sandbox.write("README.md", text);
        sandbox.run("time day01 --readme").ends(1, "one line `<!-- /times -->`");
        assert_eq!(sandbox.read("README.md"), text);
    }
    sandbox.run("time 2016 --markdown").ends(2, "no puzzle matches");
}

#[test]
fn the_readme_keeps_the_rows_that_were_not_measured_on_a_like_input() {
    let sandbox = Sandbox::new(&[("example.txt", "1|2")]);
    sandbox.write("inputs/aoc2015-day02/example.txt", "1|2");
    let row = |day: u8, input: &str, time: &str| {
        format!(
            "| [aoc2015-day0{day}](crates/aoc2015-day0{day}) | {input} | - | - | - | {time} |\n"
        )
    };
    let rows =
        [row(1, "private", "2.00 s"), row(2, "example", "9.00 s"), row(3, r"a\|b ", " 1.50 s")];
    let readme = format!("<!-- times -->\n{}<!-- /times -->\n", rows.concat());
    sandbox.write("README.md", &readme);
    sandbox.run("time day02 --readme --set size=1").ends(0, "README.md is unchanged");
    let timed = sandbox.run("time 2015 --readme");
    timed.ends(0, "kept the row of aoc2015-day01").ends(0, "the times of aoc2015-day02 to");
    let written = sandbox.read("README.md");
    assert_eq!(rows.clone().map(|row| written.contains(&row)), [true, false, true]);
    assert!(written.contains("**3.50 s**"), "{written}");

    sandbox.write("inputs/aoc2015-day02/private.txt", "1|2");
    sandbox.run("time day02 --readme").ends(0, "wrote");
    assert!(sandbox.read("README.md").contains("day02) | private |"));
    sandbox.write("inputs/aoc2015-day02/private@5.txt", "1|2");
    sandbox.run("time day02 private@5 --readme").ends(0, "README.md is unchanged");
    sandbox.write("README.md", readme.replace("2.00 s", "slow"));
    sandbox.run("time day02 --readme").ends(1, "line 2: expected a row");
}

#[test]
fn plain_times_take_a_filter_too() {
    let sandbox = Sandbox::new(&[("example.txt", "1|2")]);
    sandbox.write("inputs/aoc2015-day02/example.txt", "1|2");
    assert_eq!(sandbox.run("time 2015 --json").json()[1]["puzzle"], "aoc2015-day02");
}
