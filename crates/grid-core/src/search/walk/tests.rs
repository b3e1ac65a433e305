use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::geometry::{Heading, Point};
use crate::grid::Grid;
use crate::testing::{random_grid, seeded, side};

fn rule(tile: u8, heading: Heading) -> Stride {
    match tile {
        0 | 1 => Stride::Turn(heading.turn_right()),
        2 => Stride::Enter(heading.reflect('/')),
        3 => Stride::Enter(heading.turn_back()),
        4 if heading == Heading::West => Stride::Stop,
        5 if heading == Heading::North => Stride::Turn(heading),
        _ => Stride::Enter(heading),
    }
}

/// The ending, the cells and the steps of a walk that remembers every pose.
fn naive(grid: &Grid<u8>, mut at: Point, mut heading: Heading) -> (Ending, Vec<Point>, u64) {
    let (mut seen, mut cells) = (HashSet::new(), vec![at]);
    let ending = loop {
        if !seen.insert((at, heading)) {
            break Ending::Loops;
        }
        match grid.get(at + heading).map(|&tile| rule(tile, heading)) {
            None => break Ending::Leaves(at, heading),
            Some(Stride::Stop) => break Ending::Stops(at, heading),
            Some(Stride::Turn(onward)) => heading = onward,
            Some(Stride::Enter(onward)) => {
                (at, heading) = (at + heading, onward);
                cells.push(at);
            }
        }
    };
    (ending, cells.iter().copied().unique().collect(), cells.len() as u64 - 1)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn walks_and_their_changes_agree_with_single_steps(
        (long, short, is_wide) in (side(), 1..12_usize, any::<bool>()),
        (seed, kinds, lowest) in (any::<u64>(), 2..30_u8, 0..4_u8),
        (heading, tile) in (prop::sample::select(&Heading::ALL[..]), 0..7_u8),
    ) {
        let (width, height) = if is_wide { (long, short) } else { (short, long) };
        // Without the tiles that end a walk, it is longer and loops more often.
        let thinned = |&tile: &u8| if (2 + lowest..6).contains(&tile) { 6 } else { tile };
        let grid = random_grid(width, height, seed, kinds).map(thinned);
        let start = Point::new(width as i64 / 2, height as i64 / 2);
        let walk = grid.walk(start, heading, rule).unwrap();
        let found = (walk.ending(), walk.cells().collect(), walk.steps());
        prop_assert_eq!(found, naive(&grid, start, heading));

        // After so many steps, `ending_with` takes jumps.
        (0..=width * height / 4).for_each(|_| _ = walk.ending_by_steps(start, tile));
        let mut changed = grid.clone();
        for point in walk.cells().flat_map(Point::neighbours_8).unique() {
            changed.get_mut(point).into_iter().for_each(|cell| *cell = tile);
            let expected = naive(&changed, start, heading).0;
            prop_assert_eq!(walk.ending_with(point, tile), expected);
            if grid.contains(point) {
                prop_assert_eq!(walk.ending_by_steps(point, tile), expected);
            }
            changed.clone_from(&grid);
        }
    }
}

#[test]
fn a_start_outside_is_an_error() {
    let grid = Grid::filled(1, 1, 9).unwrap();
    assert!(grid.walk(Point::LEFT, Heading::East, rule).is_err());
}

#[test]
fn memory_does_not_grow_with_obstacles_that_the_walker_never_meets() {
    let lab = Grid::from_fn(300, 300, |at| if at.x == 150 { 6 } else { 0 }).unwrap();
    let walk = lab.walk(Point::new(150, 299), Heading::North, rule).unwrap();
    let allocations = allocation_counter::measure(|| {
        let back_down = Ending::Leaves(Point::new(150, 299), Heading::South);
        assert_eq!(walk.ending_with(Point::new(150, 7), 0), back_down);
    });
    assert!(allocations.bytes_max < 300 * 300, "{allocations:?}");
}

#[test]
fn a_grid_of_too_many_runs_is_not_linked() {
    let walls = Grid::filled(10, 10, 0).unwrap();
    assert!(runs::Runs::new(&walls, &rule, 399).is_none());
    assert_eq!(runs::Runs::new(&walls, &rule, 400).unwrap().ends.len(), 400);
}
