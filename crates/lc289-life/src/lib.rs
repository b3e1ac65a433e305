//! LeetCode 289: Conway's Game of Life, and its two follow-ups.
//!
//! Part 1 is the board with dead cells outside, and part 2 is the population on an infinite
//! board, whose cells [`infinite_board`] gives. [`game_of_life`] is the in-place form.

mod board;

use grid_core::prelude::*;
use grid_core::{Cells, Edges, Rule, Universe};

pub use board::parse_board;

puzzle!(parse, part1, part2, film);

const STEPS: u64 = 1;
const FILM_STEPS: u64 = 300;
const MOST_STEPS: u64 = 1 << 63;

fn parse(text: &str) -> Result<Bitmap> {
    Ok(parse_board(text)?)
}

/// The board after the steps, as JSON.
fn part1(board: &Bitmap, context: &Context) -> Result<String> {
    let mut life = bounded(board, context)?;
    life.advance(context.steps_up_to(STEPS, MOST_STEPS)?, context)?;
    Ok(board::to_json(&*life.cells(context)?, board.width(), board.height()))
}

/// The population after the steps, with no border.
fn part2(board: &Bitmap, context: &Context) -> Result<u128> {
    let mut life = Universe::plane(board.into(), Rule::CONWAY)?;
    life.advance(context.steps_up_to(STEPS, MOST_STEPS)?, context)?;
    Ok(life.population())
}

fn film(board: &Bitmap, context: &Context) -> Result<Film> {
    let life = bounded(board, context)?;
    let steps = match context.requested_steps() {
        Some(steps) => steps,
        None => steps_until_settled(life.clone(), context)?,
    };
    Ok(Film::of_universe(life, steps))
}

/// Advances a board of 0s and 1s by one step, in place and without allocating.
///
/// Bit 0 of a cell holds its state and bit 1 its next state, until the row below has been read.
/// Cells missing from a short row count as dead.
///
/// ```
/// let mut board = vec![vec![1, 1], vec![1, 0]];
/// lc289_life::game_of_life(&mut board);
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// ```
pub fn game_of_life(board: &mut [Vec<i32>]) {
    Rule::CONWAY.step_in_place(board);
}

/// The live cells after `steps` on a board with no border, whose top left cell started at (0, 0).
///
/// ```
/// use grid_core::Point;
///
/// let blinker = lc289_life::parse_board("[[1,1,1]]")?;
/// let cells: Vec<Point> = lc289_life::infinite_board(&blinker, 1)?.iter().collect();
/// assert_eq!(cells, [Point::new(1, -1), Point::new(1, 0), Point::new(1, 1)]);
/// # anyhow::Ok(())
/// ```
pub fn infinite_board(board: &Bitmap, steps: u64) -> Result<Cells, grid_core::Error> {
    let (mut life, context) = (Universe::plane(board.into(), Rule::CONWAY)?, Context::new());
    life.advance(steps, &context)?;
    Ok(life.cells(&context)?.into_owned())
}

fn bounded(board: &Bitmap, context: &Context) -> Result<Universe> {
    let area = Bounds::between((0, 0), (board.width() - 1, board.height() - 1));
    Ok(Universe::bounded(&board.into(), area, Edges::Dead, Rule::CONWAY, context)?)
}

/// The steps until only still lifes and blinkers are left, or `FILM_STEPS` if that is less.
fn steps_until_settled(mut life: Universe, context: &Context) -> Result<u64> {
    for steps in (2..FILM_STEPS).step_by(2) {
        let before = life.cells(context)?.into_owned();
        life.advance(2, context)?;
        if *life.cells(context)? == before {
            return Ok(steps);
        }
    }
    Ok(FILM_STEPS)
}
