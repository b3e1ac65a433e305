//! Advent of Code 2019, day 24: bugs on a 5×5 grid, and then on nested ones.

use anyhow::{Result, ensure};
use grid_core::{Answer, Beyond, Bitmap, Context, Count, Entry, Field, Film, Point, Puzzle, Word};

pub static PUZZLE: Entry = Entry::of::<Eris>();

/// A symbol for no bug, and then one for each tile of a level, in reading order.
const TILES: &str = ".abcdefghijklmnopqrstuvwxy";
const MIDDLE: usize = 12;

struct Eris;

grid_core::stencil! {
    fn infested<W: Word>(bug: W, near: Count<W>) -> W { near.exactly(1) | near.exactly(2) & !bug }
    fn minute([bugs, _]) { [infested(bugs.here, bugs.count(grid_core::Neighbourhood::VonNeumann))] }

    /// Each level is one cell of an endless row, with the outer levels to the west.
    fn nested_minute([tiles; 25]) {
        let mut next = tiles.map(|tile| tile.here);
        for (tile, bug) in next.iter_mut().enumerate().filter(|(tile, _)| *tile != MIDDLE) {
            let (x, y) = (tile % 5, tile / 5);
            let north = if y > 0 { tiles[tile - 5].here } else { tiles[MIDDLE - 5].west() };
            let south = if y < 4 { tiles[tile + 5].here } else { tiles[MIDDLE + 5].west() };
            let west = if x > 0 { tiles[tile - 1].here } else { tiles[MIDDLE - 1].west() };
            let east = if x < 4 { tiles[tile + 1].here } else { tiles[MIDDLE + 1].west() };
            let inner_side: [usize; 5] = match (x, y) {
                (2, 1) => [0, 1, 2, 3, 4],
                (1, 2) => [0, 5, 10, 15, 20],
                (3, 2) => [4, 9, 14, 19, 24],
                (2, 3) => [20, 21, 22, 23, 24],
                _ => { *bug = infested(*bug, Count::of([north, south, west, east])); continue }
            };
            let [a, b, c, d, e] = inner_side.map(|tile| tiles[tile].east());
            *bug = infested(*bug, Count::of([north, south, west, east, a, b, c, d, e]));
        }
        next
    }
}

impl Puzzle for Eris {
    const NAME: &str = "aoc2019-day24";
    type Input = Field;

    fn parse(text: &str) -> Result<Field> {
        let eris = Field::parse(text, ".#?", Beyond::Dead)?;
        ensure!(eris.area().max == Point::new(4, 4), "expected 5×5 tiles");
        Ok(eris)
    }

    fn part1(eris: &Field, context: &Context) -> Result<Answer> {
        let mut eris = eris.clone();
        eris.find_cycle(&minute(), context)?;
        Ok(eris.cells('#')?.map(|bug| 1 << (5 * bug.y + bug.x)).sum::<u32>().into())
    }

    fn part2(eris: &Field, context: &Context) -> Result<Answer> {
        let mut levels = Field::new(&vec![Bitmap::new(1, 1)?; 25], TILES, Beyond::Endless)?;
        for tile in eris.cells('#')?.map(|bug| (5 * bug.y + bug.x) as usize) {
            levels.set(TILES.as_bytes()[1 + tile].into(), Point::ORIGIN, tile != MIDDLE)?;
        }
        levels.advance(&nested_minute(), context.steps(200), context)?;
        Ok(TILES[1..].chars().map(|tile| levels.population(tile)).sum::<Result<u64, _>>()?.into())
    }

    fn film(eris: &Field, context: &Context) -> Result<Film> {
        Ok(Film::of_field(eris, minute(), 100, context)?.counting("bugs"))
    }
}
