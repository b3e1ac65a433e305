//! Advent of Code 2019, day 18: robots collect every key in a vault with doors.

use std::{array::from_fn, iter::chain};

use grid_core::prelude::*;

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

/// The fewest steps in which robots that start `at` these cells collect every key.
fn collect<const N: usize>(vault: &Grid<u8>, at: [Point; N], context: &Context) -> Result<Answer> {
    let keys = vault.values().filter(|tile| tile.is_ascii_lowercase());
    let all = keys.fold(0, |all, &key| all | bit(key));
    // A door without a key is as good as a wall.
    let ways = vault.ways(|step| step.to != b'#' && bit(step.to) & !all == 0);
    let letters = vault.points().filter(|&cell| vault[cell].is_ascii_alphabetic());
    let routes = ways.between(chain(at, letters), context)?;
    let tiles = routes.places().iter().map(|&place| vault[place]).collect_vec();
    let legs_from = |from| legs_to_keys(from, &routes, &tiles, context);
    let legs: Vec<_> = (0..tiles.len()).map(legs_from).try_collect()?;
    let errands = search::states(|&(places, held): &([usize; N], u32), moves| {
        for robot in 0..N {
            for leg in legs[places[robot]].iter().filter(|leg| leg.needs & !held == 0) {
                let (mut places, key) = (places, bit(tiles[leg.to]));
                if held & key == 0 {
                    places[robot] = leg.to;
                    moves.to((places, held | key), leg.steps);
                }
            }
        }
    });
    let search = errands.from((from_fn(|robot| robot), 0)).until(|&(_, held)| held == all);
    Ok(search.cost(context)?.map_or("blocked".into(), Answer::from))
}

/// Every way to a key, unless another is as short and needs no more.
fn legs_to_keys(from: usize, routes: &Routes, tiles: &[u8], context: &Context) -> Result<Vec<Leg>> {
    let mut todo = VecDeque::from([Leg { to: from, needs: 0, steps: 0 }]);
    let (mut kept, mut meter) = (vec![Vec::<Leg>::new(); tiles.len()], context.meter(2));
    while let Some(leg @ Leg { to, needs, steps }) = todo.pop_front() {
        (0..=kept[to].len()).try_for_each(|_| meter.step())?;
        if !kept[to].iter().any(|other| other.needs & !needs == 0 && other.steps <= steps) {
            kept[to].push(leg);
            let needs = if to == from { 0 } else { needs | bit(tiles[to]) };
            todo.extend(routes.edges(to).map(|(to, more)| Leg { to, needs, steps: steps + more }));
        }
    }
    Ok(kept.into_iter().flatten().filter(|leg| tiles[leg.to].is_ascii_lowercase()).collect())
}

fn bit(tile: u8) -> u32 {
    if tile.is_ascii_alphabetic() { 1 << (tile.to_ascii_lowercase() - b'a') } else { 0 }
}
