//! Solves `puzzle-name`.

use grid_core::prelude::{Result, puzzle, text};

puzzle!(part1);

// Name the arguments as the site does, and give this the return type of the solution.
fn part1(example: &str) -> Result<i32> {
    let [grid] = text::arguments(example, ["grid"])?;
    Ok(Solution::solve(grid.read()?))
}

struct Solution;

// The site gets all that follows. It has only the standard library, so use no `grid_core` below.
impl Solution {
    pub fn solve(grid: Vec<Vec<i32>>) -> i32 {
        todo!("solve it for these {} rows", grid.len())
    }
}
