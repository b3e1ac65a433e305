//! Advent of Code 2019, day 24: bugs on a 5×5 grid, and then on nested ones.

use grid_core::prelude::*;
use grid_core::{Count, Word};

puzzle!(parse, part1, part2, film);

/// A symbol for no bug, and then one for each tile of a level, in reading order.
const TILES: &str = ".abcdefghijklmnopqrstuvwxy";

/// The tile that holds the next level, and the four around it.
const MIDDLE: usize = 12;
const ABOVE: usize = MIDDLE - 5;
const LEFT: usize = MIDDLE - 1;
const RIGHT: usize = MIDDLE + 1;
const BELOW: usize = MIDDLE + 5;

stencil! {
    /// A bug lives on beside exactly one other. An empty tile gets one beside one or two.
    fn infested<W: Word>(bug: W, beside: Count<W>) -> W {
        beside.exactly(1) | beside.exactly(2) & !bug
    }

    fn minute([bugs, _middle]) {
        [infested(bugs.here, bugs.count(Neighbourhood::VonNeumann))]
    }

    /// Each level is one cell of an endless row, with the outer levels to the west.
    fn nested_minute([tiles; 25]) {
        let level = tiles.map(|tile| tile.here);
        let (outer, inner) = (|tile: usize| tiles[tile].west(), |tile: usize| tiles[tile].east());
        let mut next = level;
        for (tile, bug) in next.iter_mut().enumerate() {
            // Past its edges, a level touches the tiles around the middle of the outer one.
            let up = if tile / 5 > 0 { level[tile - 5] } else { outer(ABOVE) };
            let down = if tile / 5 < 4 { level[tile + 5] } else { outer(BELOW) };
            let left = if tile % 5 > 0 { level[tile - 1] } else { outer(LEFT) };
            let right = if tile % 5 < 4 { level[tile + 1] } else { outer(RIGHT) };
            // A tile beside the middle also touches a whole edge of the inner level.
            let [a, b, c, d, e] = match tile {
                ABOVE => [0, 1, 2, 3, 4],
                BELOW => [20, 21, 22, 23, 24],
                LEFT => [0, 5, 10, 15, 20],
                RIGHT => [4, 9, 14, 19, 24],
                MIDDLE => continue,
                _ => {
                    *bug = infested(*bug, Count::of([up, down, left, right]));
                    continue;
                }
            }.map(inner);
            *bug = infested(*bug, Count::of([up, down, left, right, a, b, c, d, e]));
        }
        next
    }
}

fn parse(text: &str) -> Result<Field> {
    let eris = Field::parse(text, ".#?", Beyond::Dead)?;
    ensure!(eris.area().max == Point::new(4, 4), "expected 5×5 tiles");
    Ok(eris)
}

/// The biodiversity of the first layout that comes twice.
fn part1(eris: &Field, context: &Context) -> Result<u32> {
    let mut eris = eris.clone();
    eris.find_cycle(&minute(), context)?;
    Ok(eris.cells('#')?.map(|bug| 1 << tile_at(bug)).sum())
}

/// The bugs on all levels.
fn part2(eris: &Field, context: &Context) -> Result<u64> {
    let mut levels = Field::new(&vec![Bitmap::new(1, 1)?; 25], TILES, Beyond::Endless)?;
    let symbols = TILES[1..].chars().collect_vec();
    for tile in eris.cells('#')?.map(tile_at).filter(|&tile| tile != MIDDLE) {
        levels.set(symbols[tile], Point::ORIGIN, true)?;
    }
    levels.advance(&nested_minute(), context.steps(200), context)?;
    symbols.iter().map(|&symbol| Ok(levels.population(symbol)?)).sum()
}

fn film(eris: &Field, context: &Context) -> Result<Film> {
    Ok(Film::of_field(eris, minute(), 100, context)?.counting("bugs"))
}

fn tile_at(at: Point) -> usize {
    (5 * at.y + at.x) as usize
}
