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
