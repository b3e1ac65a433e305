//! `time`: warm medians of parsing and of each part.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_core::{Answer, Context};
use grid_shell::{Progress, complain};
use serde_json::{Value, json};

use crate::{Case, report, runner};

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const FEWEST_RUNS: usize = 3;

struct Timing<'a> {
    case: &'a Case,
    solved: [bool; 2],
    /// Parse, part 1, part 2, and all three together.
    medians: [Duration; 4],
    runs: usize,
}

/// Times the cases and returns whether all ran. As JSON, `single` prints an object and no array.
pub fn time(cases: &[Case], single: bool, json: bool, out: &mut dyn Write) -> Result<bool> {
    let mut timings = Vec::new();
    for case in cases {
        let progress = Progress::new(&case.title());
        let timing = progress.during(|| measure(case));
        drop(progress);
        match timing {
            Ok(timing) => timings.push(timing),
            Err(error) if single => return Err(error),
            Err(error) => complain(format!("error: {error:#}")),
        }
    }
    if json {
        let all: Value = timings.iter().map(Timing::json).collect();
        writeln!(out, "{}", if single { &all[0] } else { &all })?;
    } else {
        let header = ["puzzle", "case", "parse", "part 1", "part 2", "together", "runs"];
        let rows = timings.iter().map(Timing::cells).collect();
        writeln!(out, "{}", report::table(header, &[2, 3, 4, 5, 6], rows))?;
    }
    Ok(timings.len() == cases.len())
}

fn measure(case: &Case) -> Result<Timing<'_>> {
    let (text, context) = (case.read()?, Context::new().with_steps(case.steps()?));
    let start = Instant::now();
    let input = runner::parse(case, &text)?;
    let answer = |part| runner::solve_part(case, &*input, part, &context);
    let solved = [answer(1)?, answer(2)?].map(|answer| answer != Answer::UNSOLVED);

    // Every run starts again from the text.
    let run = || {
        let begun = Instant::now();
        let input = case.puzzle.parse(&text)?;
        let parsed = Instant::now();
        input.part1(&context)?;
        let halfway = Instant::now();
        input.part2(&context)?;
        let ended = Instant::now();
        anyhow::Ok([parsed - begun, halfway - parsed, ended - halfway, ended - begun])
    };
    let mut runs = Vec::new();
    runner::guarded(|| {
        while start.elapsed() < WARM_UP {
            run()?;
        }
        while runs.len() < FEWEST_RUNS || start.elapsed() < WARM_UP + MEASURING {
            runs.push(run()?);
        }
        Ok(())
    })?;
    let middle = runs.len() / 2;
    let medians = [0, 1, 2, 3]
        .map(|phase| runs.select_nth_unstable_by_key(middle, |run| run[phase]).1[phase]);
    Ok(Timing { case, solved, medians, runs: runs.len() })
}

impl Timing<'_> {
    fn json(&self) -> Value {
        let [parse, part1, part2, together] = self.medians.map(|time| time.as_nanos() as u64);
        json!({
            "puzzle": self.case.puzzle.name(),
            "parse_ns": parse,
            "part1_ns": part1,
            "part2_ns": part2,
            "median_ns": together,
        })
    }

    fn cells(&self) -> [String; 7] {
        let [parse, part1, part2, together] = self.medians.map(report::duration);
        let if_solved =
            |part: usize, time| if self.solved[part] { time } else { "unsolved".into() };
        let (puzzle, runs) = (self.case.puzzle.name().into(), self.runs.to_string());
        [puzzle, self.case.name(), parse, if_solved(0, part1), if_solved(1, part2), together, runs]
    }
}
