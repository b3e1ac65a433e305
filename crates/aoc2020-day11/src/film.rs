//! The room as pictures, under the first part's manners.

use anyhow::Result;
use grid_core::cycle::Search;
use grid_core::{Context, Film, Grid, Paint};

use crate::{ADJACENT, Room};

const PALETTE: [Paint; 3] = [('.', 0x191522), ('L', 0x4B4470), ('#', 0xF9A857)];

/// Runs until the room has settled, or has shown that it never will.
pub fn new(room: &Room, context: &Context) -> Result<Film> {
    let steps = match context.requested_steps() {
        Some(steps) => steps,
        None => match ADJACENT.settle(room, context)?.0 {
            Search::Found(idle_round) => idle_round - 1,
            Search::Never(cycle) => cycle.start + 2 * cycle.length,
        },
    };
    let step = |room: &mut Room| {
        room.taken = ADJACENT.round(&room.seats, &room.taken);
        Ok(())
    };
    let draw = |Room { seats, taken }: &Room| {
        let paint = |point| u8::from(seats.get(point)) + u8::from(taken.get(point));
        Ok((Grid::from_fn(seats.width(), seats.height(), paint)?, taken.population()))
    };
    Ok(Film::new(room.clone(), steps, step, draw)?.with_palette(&PALETTE).counting("seats taken"))
}
