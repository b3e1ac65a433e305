//! The octopuses as pictures: they glow as they charge, and flash.

use grid_core::Paint;
use grid_core::cycle::{Cycle, Search};
use grid_core::prelude::*;

use crate::{Cavern, Octopuses, all_flash};

const LONGEST: u64 = 1000;

/// By energy. An octopus at 0 has just flashed, and comes last, since the first is the background.
const PALETTE: [Paint; 10] = [
    ('1', 0x0B1530),
    ('2', 0x0E1F42),
    ('3', 0x102B55),
    ('4', 0x113A68),
    ('5', 0x124C7B),
    ('6', 0x12628C),
    ('7', 0x137C9B),
    ('8', 0x1A9AA6),
    ('9', 0x3CBDAE),
    ('0', 0xFFF1B8),
];

/// Runs to the step in which all flash, or once around the cycle that never gets there.
pub fn film(cavern: &Cavern, context: &Context) -> Result<Film> {
    let steps = match context.requested_steps() {
        Some(steps) => steps,
        None => match all_flash(cavern, &Context::new().with_budget(Some(4 * LONGEST))) {
            Ok(Search::Found(step)) => step,
            Ok(Search::Never(Cycle { start, length })) => (start + length).min(LONGEST),
            Err(_) => LONGEST,
        },
    };
    let energy = cavern.start().clone();
    let film = Film::of_counters::<Octopuses>(energy, steps, |level| (level + 9) % 10)?;
    Ok(film.with_palette(&PALETTE).counting("flashes"))
}
