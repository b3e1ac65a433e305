//! Tests both layouts of counters against loops that go cell by cell.

use proptest::prelude::*;

use super::planes::CounterGrid;
use super::rule::{CounterRule, Counters, Mask};
use super::run::CounterRun;
use crate::bits::Bitmap;
use crate::geometry::{Neighbourhood, Point};
use crate::grid::Grid;
use crate::run::Context;
use crate::run::cycle::{Cycle, Search};
use crate::testing::{at_every_level, at_every_level_of_shuffles, random_grid, seeded, side};

/// Uses every operation. The count is a digest of the masks, so that a wrong cell shows in it.
struct Medley<const THRESHOLD: u8>;

impl<const THRESHOLD: u8> CounterRule for Medley<THRESHOLD> {
    #[inline(always)]
    fn step(counters: &mut impl Counters) -> u64 {
        counters.add(1);
        let fired = counters.chain_reaction(THRESHOLD);
        counters.add_neighbours(&fired);
        let (full, five) = (counters.at_least(15), counters.equal_to(5));
        counters.set(&fired, 0);
        counters.set(&five, 0);
        counters.add(THRESHOLD % 4);
        fired.population() + (full.population() << 16) + (five.population() << 32)
    }
}

fn naive_medley(grid: &mut Grid<u8>, threshold: u8) -> u64 {
    let mut raised = grid.map(|value| value + 1);
    let cells = |grid: &Grid<u8>, test: &dyn Fn(u8) -> bool| -> Vec<Point> {
        grid.iter().filter(|(_, value)| test(**value)).map(|(point, _)| point).collect()
    };
    let mut fired = cells(&raised, &|value| value >= threshold);
    let mut done = 0;
    while let Some(&point) = fired.get(done) {
        for (near, _) in grid.neighbours(point, Neighbourhood::Moore) {
            raised[near] += 1;
            if raised[near] == threshold {
                fired.push(near);
            }
        }
        done += 1;
    }
    let (full, five) = (cells(&raised, &|value| value >= 15), cells(&raised, &|value| value == 5));
    fired.iter().for_each(|&point| raised[point] = 0);
    five.iter().for_each(|&point| raised[point] = 0);
    *grid = raised.map(|value| value + threshold % 4);
    (fired.len() + (full.len() << 16) + (five.len() << 32)) as u64
}

fn check_medley<const THRESHOLD: u8>(start: &Grid<u8>) {
    const STEPS: u64 = 12;
    let mut end = start.clone();
    let total: u64 = (0..STEPS).map(|_| naive_medley(&mut end, THRESHOLD)).sum();
    at_every_level_of_shuffles(|| {
        let mut counters = CounterGrid::new(start);
        assert_eq!(counters.total::<Medley<THRESHOLD>>(STEPS, &Context::new()), Ok(total.into()));
        (0..STEPS).for_each(|_| _ = Medley::<THRESHOLD>::step(&mut counters));
        assert_eq!(counters, CounterGrid::new(&end));
        assert!(end.iter().all(|(point, &value)| counters.get(point) == value.min(15)));
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn large_grids_match_the_naive_rule(width in side(), height in side(), seed: u64) {
        check_medley::<10>(&random_grid(width, height, seed, 10));
        check_medley::<3>(&random_grid(width, height, seed, 40).map(|&n| u8::from(n < 3)));
    }

    #[test]
    fn small_grids_match_the_naive_rule(width in prop_oneof![1..=15_usize, 1..=64_usize], spare in -2..4_isize, seed: u64) {
        // Around the largest height that stays in registers.
        let height = (2 * (15 / width.div_ceil(4))).saturating_add_signed(-spare).max(1);
        let (width, height) = if seed % 2 == 0 { (width, height) } else { (height, width) };
        check_medley::<15>(&random_grid(width, height, seed, 16));
        check_medley::<0>(&random_grid(width, height, seed, 16));
        check_medley::<10>(&random_grid(width, height, seed, 10));
        check_medley::<3>(&random_grid(width, height, seed, 3));
    }

    #[test]
    fn a_search_gives_the_same_after_any_total(
        (width, height) in prop_oneof![(1..5_usize, 1..4_usize), (63..66_usize, Just(1))],
        seed: u64, steps in 0..60_u64, least in 0..8_u64,
    ) {
        let start = random_grid(width, height, seed, 10);
        let goal = |count: u64| count & 0xFFFF > least * width as u64 / 2;
        let (mut grid, mut seen) = (start.clone(), Vec::new());
        let expected = loop {
            if let Some(first) = seen.iter().position(|earlier| *earlier == grid) {
                break Search::Never(Cycle { start: first as u64, length: (seen.len() - first) as u64 });
            }
            seen.push(grid.clone());
            if goal(naive_medley(&mut grid, 10)) {
                break Search::Found(seen.len() as u64);
            }
        };
        let mut grid = start.clone();
        let total: u64 = (0..steps).map(|_| naive_medley(&mut grid, 10)).sum();
        at_every_level(|| {
            let (run, context) = (CounterRun::<Medley<10>>::new(CounterGrid::new(&start)), Context::new());
            assert_eq!(run.search(goal, &context), Ok(expected));
            assert_eq!(run.total(steps, &context), Ok(total.into()));
            assert_eq!(run.search(goal, &context), Ok(expected));
            // Steps that are remembered still count towards a budget.
            if let Search::Found(step) = expected {
                let within = |budget| run.search(goal, &Context::new().with_budget(Some(budget)));
                assert!(within(step).is_ok() && within(step - 1).is_err());
            }
        });
    }

    #[test]
    #[expect(deprecated)]
    fn sight_matches_walking_each_ray(
        width in side(), height in side(), seed: u64, kinds in prop_oneof![2..5_u8, 100..200_u8],
    ) {
        let room = random_grid(width, height, seed, kinds);
        let expected = Grid::from_fn(width, height, |point| {
            let sees = |step: &&Point| {
                (1..).map_while(|n| room.get(point + **step * n)).find(|&&kind| kind < 2) == Some(&0)
            };
            Neighbourhood::Moore.offsets().iter().filter(sees).count() as u8
        });
        let [lamps, walls] = [0, 1].map(|wanted| Bitmap::from_grid(&room, |&kind| kind == wanted));
        let expected = CounterGrid::new(&expected.unwrap());
        at_every_level(|| assert_eq!(lamps.sight_counts(&walls), expected));
    }
}

#[test]
fn a_chain_follows_a_fuse_back_and_forth_across_vectors() {
    for width in [63, 200, 511, 512, 1100] {
        let on_fuse = |Point { x, y }| y % 4 == 0 || x == if y % 8 < 4 { width - 1 } else { 0 };
        let fuse = Grid::from_fn(width as usize, 41, |point| 9 * u8::from(on_fuse(point))).unwrap();
        // Lit at the end too, so that it also burns against the order of the first pass.
        for lit in [Point::new(0, 0), Point::new(width - 1, 40)] {
            let mut grid = fuse.clone();
            grid[lit] = 10;
            let burnt = Bitmap::from_grid(&grid, |&value| value > 0);
            at_every_level(|| assert_eq!(CounterGrid::new(&grid).chain_reaction(10), burnt));
        }
    }
}

#[test]
fn a_chain_passes_diagonally_between_vectors() {
    for (width, direction) in [(1023, 1), (1023, -1), (1100, 1), (1100, -1)] {
        let on_fuse = |Point { x, y }| x == 512 + direction * (y - 20);
        let mut grid = Grid::from_fn(width, 41, |point| 9 * u8::from(on_fuse(point))).unwrap();
        grid[Point::new(512 + direction * 20, 40)] = 10;
        at_every_level(|| assert_eq!(CounterGrid::new(&grid).chain_reaction(10).population(), 41));
    }
}
