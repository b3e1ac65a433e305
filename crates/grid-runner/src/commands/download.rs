//! `download`: fetches the user's own input.

use anyhow::{Result, bail};
use grid_cases::Inputs;

use crate::aoc::day::Day;
use crate::select;

pub fn download(puzzle: &str) -> Result<bool> {
    let day = Day::of(puzzle)?;
    if let Some(own) = select::own_input(puzzle)? {
        bail!("{} already exists; to download it again, delete it", own.source());
    }
    day.save_input(&Inputs::folder()?.join(puzzle)).map(|()| true)
}
