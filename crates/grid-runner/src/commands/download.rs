//! `download`: fetches the user's own input.

use anyhow::{Result, bail};
use grid_cases::Inputs;

use crate::aoc::day::Day;

pub fn download(puzzle: &str) -> Result<bool> {
    let day = Day::of(puzzle)?;
    let folder = Inputs::folder()?;
    let cases = Inputs::of_puzzle(&folder, puzzle)?.cases;
    if let Some(own) = cases.iter().find(|it| it.short_name().eq_ignore_ascii_case("private")) {
        bail!("{} already exists; to download it again, delete it", own.source());
    }
    day.save_input(&folder.join(puzzle)).map(|()| true)
}
