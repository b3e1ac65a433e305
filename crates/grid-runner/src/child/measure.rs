//! Times a puzzle, warm, in the process that holds it.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_cases::{PARTS, Settings, guarded, without_markdown};
use grid_core::Entry;
use grid_core::text::Excerpt;

const WARM_UP: Duration = Duration::from_millis(100);
const MEASURING: Duration = Duration::from_millis(500);
const FEWEST_RUNS: usize = 3;

pub struct Timing {
    /// Parsing, each of the puzzle's parts, and all of those together.
    pub medians: Vec<Duration>,
    pub runs: u64,
}

/// Solves `text` again and again, and gives the median times. The caller has solved it once,
/// starting at `begun`, which counts towards warming up.
pub fn measure(puzzle: &Entry, text: &str, settings: &Settings, begun: Instant) -> Result<Timing> {
    let (context, excerpt) = (settings.context(), without_markdown(text, settings)?);
    let text = excerpt.as_ref().map_or(text, Excerpt::text);
    let (parts, together) = (settings.parts(puzzle.parts()), usize::from(puzzle.parts()) + 1);
    // Every run starts again from the text, since a part may leave work in the parsed input.
    let run = || {
        let (mut times, start) = ([Duration::ZERO; PARTS.len() + 2], Instant::now());
        let input = puzzle.parse_borrowing(text)?;
        let mut elapsed = start.elapsed();
        times[0] = elapsed;
        for part in parts.clone() {
            input.part(part, &context)?;
            let before = mem::replace(&mut elapsed, start.elapsed());
            times[usize::from(part)] = elapsed - before;
        }
        times[together] = elapsed;
        anyhow::Ok(times)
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
    let median = |phase| runs.select_nth_unstable_by_key(middle, |run| run[phase]).1[phase];
    Ok(Timing { medians: (0..=together).map(median).collect(), runs: runs.len() as u64 })
}
