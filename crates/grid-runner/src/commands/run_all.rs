//! `run-all`: every stored case against its snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use grid_cases::{Case, Finding, Inputs, Judge, Outcome, Pending, Settings, Stray, Verdict, shown};
use grid_shell::{WrongCall, complain};
use itertools::Itertools;
use jzon::object;

use crate::aoc::day::Day;
use crate::cargo::Program;
use crate::child::{self, Job, Oversight};
use crate::registry::Registry;
use crate::report::{self, ANSWER_WIDTH, Columns, TIME_WIDTH};
use crate::select;
use crate::workspace::lock_answers;

#[derive(Default)]
pub struct RunAll<'a> {
    pub accept: bool,
    pub force: bool,
    pub json: bool,
    /// Whether to call a case with no wrong answer `new` or `unsolved`, rather than failed.
    pub is_work_in_progress: bool,
    pub oversight: Oversight<'a>,
}

struct Row {
    puzzle: String,
    case: Option<String>,
    outcome: Outcome,
    finding: Finding,
}

impl RunAll<'_> {
    /// Checks the cases that pass `filter`.
    pub fn run(&self, registry: &Registry, filter: &str) -> Result<bool> {
        let (folder, puzzles) = (Inputs::folder()?, registry.names());
        let mut inputs = Inputs::scan(&folder, &puzzles)?;
        for cases in [&mut inputs.cases, &mut inputs.placeholders] {
            cases.retain(|case| select::passes_filter(filter, &case.title()));
        }
        inputs.strays.retain(|Stray { folder, case, .. }| {
            select::passes_filter(
                filter,
                &format!("{folder}/{}", case.as_deref().unwrap_or_default()),
            )
        });
        if puzzles.is_empty() && filter.is_empty() {
            complain(format!("note: {}", select::listed(&puzzles)));
        } else if inputs.cases.is_empty()
            && inputs.placeholders.is_empty()
            && inputs.strays.is_empty()
        {
            ensure!(!filter.is_empty(), "there are no cases in {}", shown(&folder));
            let fault = format!("no case matches {filter:?}; {}", select::listed(&puzzles));
            return Err(WrongCall(fault).into());
        }
        let needed = inputs.cases.iter().map(|case| case.puzzle.as_str()).dedup().collect_vec();
        let (passed, printed) = self.check(&inputs, &registry.programs(&needed)?);
        // A closed pipe must not turn a wrong answer into a success.
        Ok(passed && printed.map(|()| true)?)
    }

    /// Prints each row as its case ends. Returns whether all passed, and how printing went.
    pub fn check(
        &self,
        inputs: &Inputs,
        programs: &BTreeMap<&str, Program>,
    ) -> (bool, io::Result<()>) {
        let mut printed = Ok(());
        let mut print = |line: String| printed = writeln!(io::stdout(), "{line}");
        let built = programs.values().flatten().map(|program| program.path()).dedup();
        let with_third = built.flat_map(child::with_third_part).collect_vec();
        let parts_of = |puzzle: &String| 2 + u8::from(with_third.contains(puzzle));
        let count = inputs.cases.iter().map(|case| parts_of(&case.puzzle)).fold(2, u8::max);
        let (columns, mut rows, mut told) = (columns(inputs, count), Vec::new(), BTreeSet::new());
        if !self.json {
            print(columns.line(&header(count)));
        }
        let cases = inputs.cases.iter().map(|case| self.row(case, &programs[&*case.puzzle]));
        for row in cases.chain(inputs.strays.iter().map(Row::of_stray)) {
            if self.oversight.is_stopped() {
                return (false, printed);
            }
            if !self.json {
                print(columns.line(&row.cells(count)));
            }
            // Every case of a puzzle that does not build has the same note.
            row.finding.notes.iter().filter(|&note| told.insert(note.clone())).for_each(complain);
            rows.push(row);
        }
        for path in &inputs.ignored {
            complain(format!("note: {} is no regular .txt file, and so no case", shown(path)));
        }
        for case in &inputs.placeholders {
            complain(format!("note: {} is empty, so it is no case yet", case.source()));
        }
        print(match self.json {
            true => {
                format!("[{}]", rows.iter().map(|row| row.json(parts_of(&row.puzzle))).join(","))
            }
            false => format!("\n{}", total(&rows)),
        });
        (rows.iter().all(|row| row.finding.verdict.passes()), printed)
    }

    fn row(&self, case: &Case, program: &Program) -> Row {
        let mut outcome = Outcome::default();
        match program {
            Ok(program) => {
                let oversight = Oversight { prints_to_stderr: self.json, ..self.oversight };
                let job = Job { program, case, overrides: &Settings::default(), oversight };
                outcome = job.solve(&mut |_| ());
            }
            Err(why) => outcome.errors.push(why.clone()),
        }
        let mut finding = self
            .judge(case, &outcome)
            .unwrap_or_else(|why| Finding::new(Verdict::Error, [format!("error: {why:#}")]));
        finding.notes.extend(report::unread_warnings(case, outcome.unread()));
        finding.pending = finding.pending.filter(|_| self.is_work_in_progress);
        Row { puzzle: case.puzzle.clone(), case: Some(case.name()), outcome, finding }
    }

    fn judge(&self, case: &Case, outcome: &Outcome) -> Result<Finding> {
        let &Self { accept, force, .. } = self;
        let _lock = accept.then(|| lock_answers(&Inputs::folder()?, &case.puzzle)).transpose()?;
        let is_for_site = Day::of(&case.puzzle).is_ok();
        Ok(Judge { accept, force, is_for_site }.judge(case, outcome))
    }
}

fn header(parts: u8) -> Vec<String> {
    report::row(&["puzzle", "case"], parts, report::heading, &["time", "verdict"])
}

/// Columns that are wide enough for the rows to come.
fn columns(inputs: &Inputs, parts: u8) -> Columns {
    let cases = inputs.cases.iter().map(|case| (case.puzzle.clone(), case.name()));
    let strays =
        inputs.strays.iter().map(|it| (it.folder.clone(), it.case.clone().unwrap_or_default()));
    let widest = cases.chain(strays).map(|(puzzle, case)| {
        let answer = |_| "-".repeat(ANSWER_WIDTH);
        report::row(&[&puzzle, &case], parts, answer, &[&"-".repeat(TIME_WIDTH), ""])
    });
    let time = 2 + usize::from(parts);
    Columns::fitting(&widest.chain([header(parts)]).collect_vec(), time..time + 1)
}

impl Row {
    fn of_stray(Stray { folder, case, complaint }: &Stray) -> Self {
        let verdict = if case.is_some() { Verdict::Orphan } else { Verdict::Unknown };
        let finding = Finding::new(verdict, [format!("error: {complaint}")]);
        Self { puzzle: folder.clone(), case: case.clone(), outcome: Outcome::default(), finding }
    }

    /// The word in the last column. It is in capitals for a failure.
    fn standing(&self) -> String {
        match self.finding {
            Finding { pending: Some(Pending::New), .. } => "new".into(),
            Finding { pending: Some(Pending::Unsolved), .. } => Verdict::Unsolved.name(),
            Finding { verdict, .. } if verdict.passes() => verdict.name(),
            Finding { verdict, .. } => verdict.name().to_uppercase(),
        }
    }

    fn json(&self, parts: u8) -> String {
        let mut row = object! { puzzle: self.puzzle.as_str(), case: self.case.as_deref() };
        report::add_answers(&mut row, parts, &self.outcome.answers);
        row["verdict"] = self.finding.verdict.name().into();
        row.dump()
    }

    fn cells(&self, parts: u8) -> Vec<String> {
        let Self { puzzle, case, outcome, .. } = self;
        let answer = |part| match outcome.answers.part(part) {
            Some(answer) => report::shortened(answer),
            None => report::no_answer(outcome.blanks.get(&part)).into(),
        };
        let time = outcome.parts.map_or("-".into(), |_| report::duration(outcome.time));
        let case = case.as_deref().unwrap_or("-");
        report::row(&[puzzle, case], parts, answer, &[&time, &self.standing()])
    }
}

fn total(rows: &[Row]) -> String {
    let has_failed = |row: &&Row| !row.finding.verdict.passes() && row.finding.pending.is_none();
    let failed = rows.iter().filter(has_failed).count();
    let open = ["new", "unsolved"]
        .map(|word| (rows.iter().filter(|row| row.standing() == word).count(), word));
    let passed = rows.len() - failed - open.iter().map(|it| it.0).sum::<usize>();
    let open =
        open.iter().filter(|it| it.0 > 0).map(|(count, word)| format!(", {count} {word}")).join("");
    let time = report::duration(rows.iter().map(|row| row.outcome.time).sum::<Duration>());
    format!("total: {passed} passed, {failed} failed{open}, in {time}")
}
