//! Reads and writes snapshot files. It reads both insta's format and answers typed by hand.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use grid_shell::shown;
use itertools::Itertools;

use crate::answers::{Answers, PARTS};
use crate::case::{read_file, with_line_feeds};
use crate::diff::excerpt;

/// The header that insta writes for the test in `inputs/`. Another test there checks that they agree.
const HEADER: &str = "---\nsource: xtask/../inputs/snapshots.rs\n---\n";

/// The answers in the snapshot at `path`, if there is one.
pub(crate) fn read(path: &Path) -> Result<Option<Answers>> {
    let answers = path.exists().then(|| parse(read_file(path)?)).transpose();
    answers.with_context(|| format!("cannot read {}", shown(path)))
}

fn parse(text: String) -> Result<Answers> {
    // Below a header, a space or a CR may belong to the answer. Nobody types one on purpose.
    let is_typed = !text.trim_start().starts_with("---");
    let text = if is_typed || !text.contains('\n') { with_line_feeds(text) } else { text };
    let mut lines = (1..).zip(text.lines().map(str::trim_end)).peekable();
    if !is_typed {
        let closing = lines.by_ref().filter(|(_, line)| line.trim_start() == "---").nth(1);
        closing.context("its header does not end in a line `---`")?;
    }

    let mut answers = Answers::default();
    while let Some((number, line)) = lines.find(|(_, line)| !line.is_empty()) {
        let (label, rest) = line.split_once(':').unwrap_or_default();
        let label = label.to_ascii_lowercase().replace([' ', '\t'], "");
        let Some(part) = PARTS.into_iter().find(|part| label == format!("part{part}")) else {
            let found = excerpt(line, 0, 40);
            bail!(
                "line {number}: expected `part1: ANSWER`, or the like for part 2 or 3, found {found:?}"
            );
        };
        ensure!(answers.part(part).is_none(), "line {number}: part {part} has two answers");
        let answer = if rest.is_empty() {
            let is_inside = |(_, line): &(_, &str)| line.is_empty() || line.starts_with("  ");
            let rows = lines.peeking_take_while(is_inside);
            rows.map(|(_, row)| row.get(2..).unwrap_or_default()).join("\n")
        } else if is_typed {
            rest.trim_start().into()
        } else {
            rest.strip_prefix(' ').unwrap_or(rest).into()
        };
        answers.0.insert(part, answer);
    }
    Ok(answers)
}

pub(crate) fn write(path: &Path, answers: &Answers) -> Result<()> {
    grid_shell::write_atomically(path, |out| Ok(writeln!(out, "{HEADER}{answers}")?))?;
    discard_proposal(path)
}

/// Removes the proposal that a failed insta test left, which `cargo insta review` would offer.
pub(crate) fn discard_proposal(path: &Path) -> Result<()> {
    let proposal = path.with_extension("snap.new");
    if proposal.exists() {
        std::fs::remove_file(&proposal)
            .with_context(|| format!("cannot remove {}", shown(&proposal)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back() {
        let texts = ["7", "", " x", "a\rb", "---", "a: b", "\n#.\n\n #", "---\npart2: 1", "a\r\nb"];
        for (one, two) in texts.into_iter().cartesian_product(texts) {
            let text = Answers([(1, one.into()), (3, two.into())].into()).to_string();
            for end in ["\n", "\r\n"] {
                let file = format!("{HEADER}{text}\n").replace('\n', end);
                assert_eq!(parse(file).unwrap().to_string(), text);
            }
        }
    }

    #[test]
    fn a_header_may_end_its_lines_in_carriage_returns() {
        let file = format!("{HEADER}part1: 7\npart2: 8\n").replace('\n', "\r");
        assert_eq!(parse(file).unwrap().to_string(), "part1: 7\npart2: 8");
    }

    #[test]
    fn a_typed_snapshot_is_honoured() {
        for text in
            ["part1: 7\npart2: 8", "\nPart 2:8 \r\r  PART1:\t 7\r", "part1:\n  7\n\npart2: 8"]
        {
            assert_eq!(parse(text.into()).unwrap().to_string(), "part1: 7\npart2: 8", "{text:?}");
        }
    }

    #[test]
    fn the_rest_is_refused_with_its_line() {
        let faults = [
            ("7\n8", "line 1: expected `part1: ANSWER`"),
            ("part1: 7\n  8", "line 2: expected"),
            ("---\n---\npart4: 7", "line 3: expected"),
            ("part1: 7\npart1: 8", "line 2: part 1 has two answers"),
            ("---\npart1: 7", "header does not end"),
        ];
        for (text, why) in faults {
            assert!(
                parse(text.into()).is_err_and(|error| error.to_string().contains(why)),
                "{text}"
            );
        }
    }
}
