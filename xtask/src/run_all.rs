//! `run-all`: every stored case against its snapshot.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use grid_core::Entry;
use grid_shell::{WrongCall, complain};
use serde_json::{Value, json};

use crate::cases::{Stray, known, shown};
use crate::{Case, Inputs, Outcome, report, snapshot};

#[derive(clap::Args, Default)]
pub struct RunAll {
    /// Run only the cases whose PUZZLE/CASE contains this
    filter: Option<String>,
    /// Record new and changed answers as snapshots
    #[arg(long)]
    accept: bool,
    /// Print a JSON array instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Verdict {
    Ok,
    Unsolved,
    Accepted,
    Changed,
    Missing,
    Error,
    Orphan,
    Unknown,
}

impl Verdict {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn passes(self) -> bool {
        matches!(self, Self::Ok | Self::Unsolved | Self::Accepted)
    }
}

struct Row {
    puzzle: String,
    case: Option<String>,
    outcome: Outcome,
    verdict: Verdict,
    /// What went wrong, or what was recorded.
    notes: Vec<String>,
}

impl RunAll {
    /// Returns whether every case passed.
    pub fn run(
        &self,
        folder: &Path,
        puzzles: &[&'static Entry],
        out: &mut dyn Write,
    ) -> Result<bool> {
        let Inputs { cases, strays, ignored } = Inputs::scan(folder, puzzles)?;
        let filter = self.filter.as_deref().unwrap_or_default();
        let cases = cases.iter().filter(|case| case.title().contains(filter));
        let strays = strays.into_iter().map(Row::of_stray).filter(|row| {
            format!("{}/{}", row.puzzle, row.case.as_deref().unwrap_or_default()).contains(filter)
        });
        let rows: Vec<Row> = cases.map(|case| self.check(case)).chain(strays).collect();
        if rows.is_empty() {
            anyhow::ensure!(!filter.is_empty(), "there are no cases in {}", shown(folder));
            return Err(WrongCall(format!("no case matches {filter:?}; {}", known(puzzles))).into());
        }

        let passed = rows.iter().all(|row| row.verdict.passes());
        let printed = match self.json {
            true => writeln!(out, "{}", rows.iter().map(Row::json).collect::<Value>()),
            false => writeln!(out, "{}\n\n{}", table(&rows), total(&rows)),
        };
        ignored.iter().for_each(|path| complain(format!("note: {} is no .txt case", shown(path))));
        rows.iter().flat_map(|row| &row.notes).for_each(complain);
        // A closed pipe must not turn a wrong answer into a success.
        Ok(passed && printed.map(|()| true)?)
    }

    fn check(&self, case: &Case) -> Row {
        let outcome = Outcome::of(case);
        let (verdict, notes) = match outcome.errors.is_empty() {
            true => self.judge(case, &outcome).map_or_else(
                |error| (Verdict::Error, vec![format!("error: {error:#}")]),
                |(verdict, note)| (verdict, Vec::from_iter(note)),
            ),
            false => {
                (Verdict::Error, outcome.errors.iter().map(|why| format!("error: {why}")).collect())
            }
        };
        Row { puzzle: case.puzzle.name().into(), case: Some(case.name()), outcome, verdict, notes }
    }

    fn judge(&self, case: &Case, outcome: &Outcome) -> Result<(Verdict, Option<String>)> {
        let path = case.snapshot_path();
        let (file, actual) = (shown(&path), outcome.answers.to_string());
        let recorded = snapshot::read(&path)?;
        let old = recorded.as_deref().unwrap_or_default();
        let diff = report::diff(old, &actual);
        let lost =
            (1..).zip(outcome.unsolved).find(|&(part, none)| none && snapshot::has_part(old, part));

        let (verdict, note) = if old == actual {
            (if actual.is_empty() { Verdict::Unsolved } else { Verdict::Ok }, None)
        } else if let Some((part, _)) = lost {
            let note = format!("error: {file} records part {part}, which is now unsolved");
            (
                Verdict::Changed,
                Some(format!("{note}; to give the answer up, delete the file\n{diff}")),
            )
        } else if self.accept {
            snapshot::write(&path, &outcome.answers)?;
            (Verdict::Accepted, Some(format!("recorded {file}\n{diff}")))
        } else {
            let (verdict, fault) = match recorded {
                Some(_) => (Verdict::Changed, "the answers differ from"),
                None => (Verdict::Missing, "there is no snapshot"),
            };
            (
                verdict,
                Some(format!("error: {fault} {file}; if they are right, add --accept\n{diff}")),
            )
        };
        if self.accept && verdict.passes() {
            snapshot::discard_proposal(&path)?;
        }
        Ok((verdict, note))
    }
}

impl Row {
    fn of_stray(Stray { folder, case, complaint }: Stray) -> Self {
        let verdict = if case.is_some() { Verdict::Orphan } else { Verdict::Unknown };
        let notes = vec![format!("error: {complaint}")];
        Self { puzzle: folder, case, outcome: Outcome::default(), verdict, notes }
    }

    fn json(&self) -> Value {
        let [part1, part2] = &self.outcome.answers.0;
        let (puzzle, case, verdict) = (&self.puzzle, &self.case, self.verdict.name());
        json!({ "puzzle": puzzle, "case": case, "part1": part1, "part2": part2, "verdict": verdict })
    }
}

fn table(rows: &[Row]) -> String {
    let cells = |Row { puzzle, case, outcome, verdict, .. }: &Row| {
        let [part1, part2] = [0, 1].map(|part| match &outcome.answers.0[part] {
            Some(answer) => report::shortened(answer),
            None => (if outcome.unsolved[part] { "unsolved" } else { "-" }).into(),
        });
        let time = if outcome.parsed { report::duration(outcome.time) } else { "-".into() };
        let verdict = if verdict.passes() { verdict.name() } else { verdict.name().to_uppercase() };
        [puzzle.clone(), case.clone().unwrap_or("-".into()), part1, part2, time, verdict]
    };
    let header = ["puzzle", "case", "part 1", "part 2", "time", "verdict"];
    report::table(header, &[4], rows.iter().map(cells).collect())
}

fn total(rows: &[Row]) -> String {
    let failed = rows.iter().filter(|row| !row.verdict.passes()).count();
    let unsolved = rows.iter().filter(|row| row.verdict == Verdict::Unsolved).count();
    let passed = rows.len() - failed - unsolved;
    let unsolved = if unsolved > 0 { format!(", {unsolved} unsolved") } else { String::new() };
    let time = report::duration(rows.iter().map(|row| row.outcome.time).sum::<Duration>());
    format!("total: {passed} passed, {failed} failed{unsolved}, in {time}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use grid_core::{Answer, Context, Puzzle};

    use super::*;

    /// Each part does what its half of the input says.
    struct Puppet;

    fn obey(order: &str) -> Result<Answer> {
        match order {
            "unsolved" => Ok(Answer::UNSOLVED),
            "panic" => panic!("on purpose"),
            "fail" => anyhow::bail!("on purpose"),
            answer => Ok(answer.into()),
        }
    }

    impl Puzzle for Puppet {
        const NAME: &str = "puppet";
        type Input = Vec<String>;

        fn parse(text: &str) -> Result<Self::Input> {
            Ok(text.split('|').map(String::from).collect())
        }

        fn part1(orders: &Self::Input, _: &Context) -> Result<Answer> {
            obey(&orders[0])
        }

        fn part2(orders: &Self::Input, _: &Context) -> Result<Answer> {
            obey(&orders[1])
        }
    }

    static PUPPET: Entry = Entry::of::<Puppet>();

    /// The verdict on `input`, and the snapshot's text afterwards.
    fn check(folder: &Path, input: &str, accept: bool) -> (Verdict, Option<String>) {
        let case = Case { puzzle: &PUPPET, path: folder.join("a.b.txt") };
        fs::write(&case.path, input).unwrap();
        let row = RunAll { accept, ..RunAll::default() }.check(&case);
        (row.verdict, snapshot::read(&folder.join("a.b.snap")).unwrap())
    }

    #[test]
    fn parts_are_recorded_as_they_are_solved_and_never_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let (one, both) = (Some("part1: 7"), Some("part1: 7\npart2:\n  #.\n\n   #"));
        let story = [
            ("unsolved|unsolved", true, Verdict::Unsolved, None),
            ("7|unsolved", false, Verdict::Missing, None),
            ("7|unsolved", true, Verdict::Accepted, one),
            ("7|unsolved", false, Verdict::Ok, one),
            ("7|#. \r\n\n #\n", false, Verdict::Changed, one),
            ("7|#. \r\n\n #\n", true, Verdict::Accepted, both),
            ("7|#. \r\n\n #\n", false, Verdict::Ok, both),
            ("7|unsolved", true, Verdict::Changed, both),
            ("8|fail", true, Verdict::Error, both),
        ];
        for (input, accept, verdict, recorded) in story {
            let expected = (verdict, recorded.map(String::from));
            assert_eq!(check(folder.path(), input, accept), expected, "{input:?}");
        }
    }

    #[test]
    fn a_panic_stops_neither_the_other_part_nor_the_other_cases() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("puppet")).unwrap();
        fs::write(folder.path().join("puppet/a.txt"), "panic|2").unwrap();
        fs::write(folder.path().join("puppet/b.txt"), "1|2").unwrap();
        let (command, mut out) = (RunAll { filter: None, accept: true, json: true }, Vec::new());
        assert!(!command.run(folder.path(), &[&PUPPET], &mut out).unwrap());
        let expected = json!([
            { "puzzle": "puppet", "case": "a", "part1": null, "part2": "2", "verdict": "error" },
            { "puzzle": "puppet", "case": "b", "part1": "1", "part2": "2", "verdict": "accepted" },
        ]);
        assert_eq!(serde_json::from_slice::<Value>(&out).unwrap(), expected);
    }
}
