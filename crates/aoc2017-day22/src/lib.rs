//! Advent of Code 2017, day 22: a virus carrier wanders an endless grid.

use grid_core::prelude::*;

use Node::{Clean, Flagged, Infected, Weakened};

puzzle!(parse, part1, part2);

const MOST_BURSTS: u64 = 1_000_000_000;

/// A node's value is the quarter turns to the right that the carrier makes on it.
#[derive(Clone, Copy, PartialEq)]
enum Node {
    Clean = -1,
    Weakened = 0,
    Infected = 1,
    Flagged = 2,
}

fn parse(text: &str) -> Result<Bitmap> {
    Ok(text::picture(text)?)
}

fn part1(map: &Bitmap, context: &Context) -> Result<u64> {
    infections(map, [Clean, Infected], context.steps_up_to(10_000, MOST_BURSTS)?)
}

fn part2(map: &Bitmap, context: &Context) -> Result<u64> {
    let bursts = context.steps_up_to(10_000_000, MOST_BURSTS)?;
    infections(map, [Clean, Weakened, Infected, Flagged], bursts)
}

/// How many bursts leave a node infected, if each takes its node one stage on in the `cycle`.
fn infections<const N: usize>(map: &Bitmap, cycle: [Node; N], bursts: u64) -> Result<u64> {
    let infected = cycle.iter().take_while(|&&node| node != Infected).count() as u8;
    let mut stages = Endless::filled(0);
    stages.extend(map.cells().map(|at| (at, infected)));
    let mut at = Point::from((map.width() / 2, map.height() / 2));
    let (mut heading, mut infections) = (Heading::North, 0);
    for _ in 0..bursts {
        let stage = stages.get_mut(at)?;
        heading = heading.turned(cycle[usize::from(*stage)] as i64);
        *stage = (*stage + 1) % N as u8;
        infections += u64::from(*stage == infected);
        at += heading;
    }
    Ok(infections)
}
