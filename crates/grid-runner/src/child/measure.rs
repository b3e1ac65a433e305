//! Times a puzzle, warm, in the process that holds it.

use std::time::{Duration, Instant};

use anyhow::Result;
use grid_cases::{Settings, guarded, without_markdown};
use grid_core::Entry;
use grid_core::text::Excerpt;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const FEWEST_RUNS: usize = 3;

pub struct Timing {
    /// Parse, part 1, part 2, and all three together.
    pub medians: [Duration; 4],
    pub runs: u64,
}

/// Solves `text` again and again, and gives the median times. The caller has solved it once,
/// starting at `begun`, which counts towards warming up.
pub fn measure(puzzle: &Entry, text: &str, settings: &Settings, begun: Instant) -> Result<Timing> {
    let (context, excerpt) = (settings.context(), without_markdown(text, settings)?);
    let text = excerpt.as_ref().map_or(text, Excerpt::text);
    let [first, second] = [1, 2].map(|part| settings.parts().contains(&part));
    // Every run starts again from the text, since a part may leave work in the parsed input.
    let run = || {
        let start = Instant::now();
        let input = puzzle.parse(text)?;
        let parsed = Instant::now();
        if first {
            input.part1(&context)?;
        }
        let halfway = Instant::now();
        if second {
            input.part2(&context)?;
        }
        let ended = Instant::now();
        anyhow::Ok([parsed - start, halfway - parsed, ended - halfway, ended - start])
    };
    let mut runs = Vec::new();
    guarded(|| {
        while begun.elapsed() < WARM_UP {
            run()?;
        }
        while runs.len() < FEWEST_RUNS || begun.elapsed() < WARM_UP + MEASURING {
            runs.push(run()?);
        }
        Ok(())
    })?;
    let middle = runs.len() / 2;
    let medians = [0, 1, 2, 3]
        .map(|phase| runs.select_nth_unstable_by_key(middle, |run| run[phase]).1[phase]);
    Ok(Timing { medians, runs: runs.len() as u64 })
}
