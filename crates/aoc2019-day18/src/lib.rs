//! Advent of Code 2019, day 18: robots collect every key in a vault with doors.

use grid_core::{Routes, prelude::*};

puzzle!(parse, part1, part2);

const TILES: &str = "#.@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A way to a place, with a bit for each key that it `needs`: those of the doors and keys on it.
#[derive(Clone, Copy)]
struct Leg {
    to: usize,
    needs: u32,
    steps: u64,
}

fn parse(text: &str) -> Result<Grid<u8>> {
    Ok(text::tiles(text, TILES)?)
}

fn part1(vault: &Grid<u8>, context: &Context) -> Result<Answer> {
    collect(vault, [vault.find_one(b'@')?], context)
}

fn part2(vault: &Grid<u8>, context: &Context) -> Result<Answer> {
    let (mut vault, entrance) = (vault.clone(), vault.find_one(b'@')?);
    if entrance.neighbours_8().iter().any(|&at| vault.get(at) != Some(&b'.')) {
        return Ok("no room".into());
    }
    entrance.neighbours().into_iter().for_each(|at| vault[at] = b'#');
    collect(&vault, Point::DIRECTIONS.map(|way| entrance + way + way.turn_right()), context)
}

fn collect<const N: usize>(
    vault: &Grid<u8>,
    robots: [Point; N],
    context: &Context,
) -> Result<Answer> {
    let letters = vault.points().filter(|&at| vault[at].is_ascii_alphabetic());
    let routes =
        vault.ways(|step| step.to != b'#').between(robots.into_iter().chain(letters), context)?;
    let tiles = routes.places().iter().map(|&at| vault[at]).collect_vec();
    let legs: Vec<_> =
        (0..tiles.len()).map(|from| legs_to_keys(from, &routes, &tiles, context)).try_collect()?;
    let all =
        tiles.iter().filter(|tile| tile.is_ascii_lowercase()).fold(0, |all, &key| all | bit(key));
    let errands = search::states(|&(places, held): &([usize; N], u32), moves| {
        for robot in 0..N {
            for leg in &legs[places[robot]] {
                let (mut places, key) = (places, bit(tiles[leg.to]));
                if held & key == 0 && leg.needs & !held == 0 {
                    places[robot] = leg.to;
                    moves.to((places, held | key), leg.steps);
                }
            }
        }
    });
    let search =
        errands.from((std::array::from_fn(|robot| robot), 0)).until(|&(_, held)| held == all);
    Ok(search.cost(context)?.map_or("blocked".into(), Answer::from))
}

/// Every way to a key, unless another is as short and needs no more.
fn legs_to_keys(from: usize, routes: &Routes, tiles: &[u8], context: &Context) -> Result<Vec<Leg>> {
    let (mut legs, mut meter) = (vec![Leg { to: from, needs: 0, steps: 0 }], context.meter(1000));
    for index in 0.. {
        let Some(&Leg { to: at, needs, steps }) = legs.get(index) else { break };
        let needs = if index == 0 { 0 } else { needs | bit(tiles[at]) };
        for (to, more) in routes.edges(at) {
            if !legs
                .iter()
                .any(|it| it.to == to && it.needs & !needs == 0 && it.steps <= steps + more)
            {
                legs.push(Leg { to, needs, steps: steps + more });
            }
        }
        meter.step()?;
    }
    Ok(legs.into_iter().filter(|leg| tiles[leg.to].is_ascii_lowercase()).collect())
}

fn bit(tile: u8) -> u32 {
    if tile.is_ascii_alphabetic() { 1 << (tile.to_ascii_lowercase() - b'a') } else { 0 }
}
