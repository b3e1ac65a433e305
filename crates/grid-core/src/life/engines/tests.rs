//! Tests every engine against counting each cell's neighbours one by one.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use proptest::prelude::*;

use super::universe::LiveCells;
use super::{Cells, Edges, Engine, Space, Tree, TreeBuilder, Universe, Window};
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, COORDINATE_LIMIT, Neighbourhood, Point, check_coordinates, too_far};
use crate::grid::Grid;
use crate::life::rule::Rule;
use crate::life::testing::{any_rule, naive_board, soup};
use crate::run::Context;
use crate::testing::{at_every_level, seeded, side};
use crate::text;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Tiles, Engine::HashLife];

fn live(grid: &Grid<bool>, corner: Point) -> Cells {
    grid.iter().filter(|(_, alive)| **alive).map(|(point, _)| point + corner).collect()
}

fn picture(rows: &str) -> Cells {
    Cells::from(&text::picture(rows).unwrap())
}

fn bounded(grid: &Grid<bool>, corner: Point, edges: Edges, rule: Rule) -> Universe {
    let area = Bounds::sized(corner, grid.width() as u64, grid.height() as u64).unwrap();
    Universe::bounded(&live(grid, corner), area, edges, rule, &Context::new()).unwrap()
}

#[track_caller]
fn assert_holds(universe: &Universe, expected: &Cells) {
    assert!(*universe.cells(&Context::new()).unwrap() == *expected, "the cells differ");
    assert_eq!(universe.population(), expected.iter().count() as u128);
    let bounds =
        expected.iter().map(|point| Bounds { min: point, max: point }).reduce(Bounds::union);
    assert_eq!(universe.bounds(), bounds);
}

fn check_board(start: &Grid<bool>, edges: Edges, rule: Rule, steps: u64, threads: usize) {
    let corner = Point::new(-7, 100);
    let end = (0..steps).fold(start.clone(), |grid, _| naive_board(&grid, edges, rule));
    let expected = live(&end, corner);
    at_every_level(|| {
        let mut universe = bounded(start, corner, edges, rule);
        universe.advance(steps, &Context::new().with_threads(threads)).unwrap();
        assert_holds(&universe, &expected);
    });
}

fn run(cells: &Cells, engine: Engine, steps: u64, context: &Context) -> Result<Universe, Error> {
    let mut universe = Universe::plane(cells.clone(), Rule::CONWAY)?.with_engine(engine);
    universe.advance(steps, context).map(|()| universe)
}

fn cells_after(cells: &Cells, engine: Engine, steps: u64, context: &Context) -> Cells {
    run(cells, engine, steps, context).unwrap().cells(&Context::new()).unwrap().into_owned()
}

fn naive_space(live: &BTreeSet<Vec<i64>>, dimensions: usize, rule: Rule) -> BTreeSet<Vec<i64>> {
    let mut blocks = HashMap::<Vec<i64>, usize>::new();
    for cell in live {
        for near in
            (0..dimensions).map(|axis| cell[axis] - 1..=cell[axis] + 1).multi_cartesian_product()
        {
            *blocks.entry(near).or_default() += 1;
        }
    }
    let lives = |(cell, block): &(Vec<i64>, usize)| {
        let alive = live.contains(cell);
        rule.next(alive, (block - usize::from(alive)).min(255) as u8)
    };
    blocks.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn boards_match_the_naive_rule(
        width in prop_oneof![3 => side(), 1 => 1022..=1026_usize],
        height in 1..40_usize,
        torus: bool, rule in any_rule(true), steps in 0..70_u64, seed: u64,
    ) {
        let edges = if torus { Edges::Torus } else { Edges::Dead };
        check_board(&soup(width, height, seed), edges, rule, steps, 1);
    }

    #[test]
    fn planes_match_the_naive_rule(
        width in side(), height in 1..30_usize, x in -200..200_i64, y in -200..200_i64,
        rule in any_rule(false), runs in [0..3_u64, 0..40, 0..10], seed: u64,
    ) {
        let (start, corner, steps) = (soup(width, height, seed), Point::new(x, y), runs.iter().sum());
        let margin = Point::new(1, 1) * steps as i64;
        let roomy = Grid::from_fn(width + 2 * steps as usize, height + 2 * steps as usize, |point| {
            start.get(point - margin) == Some(&true)
        });
        let end = (0..steps).fold(roomy.unwrap(), |grid, _| naive_board(&grid, Edges::Dead, rule));
        let expected = live(&end, corner - margin);
        at_every_level(|| for engine in [Engine::Tiles, Engine::HashLife] {
            let mut universe = Universe::plane(live(&start, corner), rule).unwrap().with_engine(engine);
            runs.iter().for_each(|&steps| universe.advance(steps, &Context::new()).unwrap());
            assert_holds(&universe, &expected);
        });
    }

    #[test]
    fn engines_agree_on_long_runs_through_changes(
        width in 3..90_usize, runs in [0..900_u64, 0..900, 0..900], seed: u64,
    ) {
        let (start, context) = (live(&soup(width, 40, seed), Point::new(-20, 30)), Context::new());
        let mut mixed = Universe::plane(start.clone(), Rule::CONWAY).unwrap();
        for (steps, engine) in runs.into_iter().zip([Engine::Tiles, Engine::HashLife, Engine::Tiles]) {
            mixed = mixed.with_engine(engine);
            mixed.advance(steps, &context).unwrap();
        }
        for engine in ENGINES {
            assert_holds(&mixed, &cells_after(&start, engine, runs.iter().sum(), &context));
        }
    }

    #[test]
    fn densities_match_counting(width in side(), x in -99..99_i64, y in -99..99_i64, scale in 0..9_u8, seed: u64) {
        let (grid, corner) = (soup(width, 70, seed), Point::new(x, y));
        let cells = live(&grid, corner);
        let window = Window::new(Bounds::sized(Point::new(-50, -20), 130, 90).unwrap(), scale);
        let mut expected = Grid::filled(window.size().0, window.size().1, 0.0).unwrap();
        for pixel in cells.iter().filter_map(|cell| window.pixel(cell)) {
            expected[pixel] += 0.25_f64.powi(scale.into());
        }
        let universes = [
            bounded(&grid, corner, Edges::Dead, Rule::CONWAY),
            Universe::from_tree(Tree::from_cells(&cells, &Context::new()).unwrap(), Rule::CONWAY).unwrap(),
            Universe::plane(cells, Rule::CONWAY).unwrap(),
        ];
        assert!(universes.iter().all(|universe| universe.density(window).unwrap() == expected));
    }

    #[test]
    fn a_listed_tree_builds_again(width in side(), x: i32, y: i32, seed: u64) {
        let (cells, context) = (live(&soup(width, 20, seed), Point::new(x.into(), y.into())), Context::new());
        let mut builder = TreeBuilder::new();
        Tree::from_cells(&cells, &context).unwrap().list(|square| builder.push(square)).unwrap();
        assert_holds(&Universe::from_tree(builder.finish(&context).unwrap(), Rule::CONWAY).unwrap(), &cells);
    }

    #[test]
    fn spaces_match_the_naive_rule(
        (dimensions, width) in prop_oneof![(2..=3_usize, 56..66_usize), (2..=3_usize, 121..124_usize), (2..=5_usize, 1..5_usize), (6..=6_usize, 1..3_usize)],
        rule in any_rule(false).prop_filter("Moore", |rule| rule.neighbourhood() == Neighbourhood::Moore),
        height in 1..5_usize, first_run in 0..=2_u64, seed: u64,
    ) {
        let start = soup(width, height, seed);
        let flat = |point: Point| [point.x, point.y, 0, 0, 0, 0][..dimensions].to_vec();
        let cells = live(&start, Point::default()).iter().map(flat).collect();
        let steps = match dimensions { 2 => 9, 3 | 4 => 3, _ => 2 };
        let end = (0..steps).fold(cells, |cells, _| naive_space(&cells, dimensions, rule));
        at_every_level(|| {
            let mut space = Space::new(Bitmap::from_grid(&start, |&alive| alive), dimensions, rule).unwrap();
            [first_run, steps - first_run].into_iter().for_each(|steps| space.advance(steps, &Context::new()).unwrap());
            assert_eq!(space.population(), end.len() as u128);
            assert!(end.iter().all(|cell| space.get(Point::new(cell[0], cell[1]), &cell[2..])));
            let points = end.iter().map(|cell| Point::new(cell[0], cell[1]));
            assert_eq!(space.bounds(), points.map(|point| Bounds { min: point, max: point }).reduce(Bounds::union));
            let further = &[-1, 2, 0, 1][..dimensions - 2];
            let in_slice = end.iter().filter(|cell| cell[2..] == *further);
            assert_eq!(space.slice(further), in_slice.map(|cell| Point::new(cell[0], cell[1])).collect());
        });
    }
}

#[test]
fn a_space_refuses_a_hopeless_run_and_has_nothing_far_away() {
    let (row, context) = (text::picture("###").unwrap(), Context::new());
    for dimensions in 2..=6 {
        let mut space = Space::new(row.clone(), dimensions, Rule::CONWAY).unwrap();
        assert!(matches!(space.advance(u64::MAX, &context), Err(Error::Limit { .. })));
        space.advance(1, &context).unwrap();
        assert_eq!(space.population(), 3_u128.pow(dimensions as u32 - 1));
        assert!(!space.get(Point::new(i64::MAX, i64::MIN), &[]));
        assert!(!space.get(Point::new(1, 0), &[i64::MIN]) && !space.get(Point::new(1, 0), &[0; 5]));
    }
    let mut space = Space::new(row, 4, Rule::CONWAY).unwrap();
    let tight = Context::new().with_memory(1);
    assert_eq!(space.advance(50, &tight), Err(Error::Memory { mebibytes: 1 }));
}

#[test]
fn every_jump_of_a_run_time_rule_is_right_for_every_block() {
    // All 512 blocks of 3×3, once from an even column and once from an odd one.
    let cell = |Point { x, y }| (x / 3 % 32 + y / 3 * 32) >> (y % 3 * 3 + x % 3) & 1 == 1;
    let shifted = |point: Point| cell(Point::new(point.x % 97, point.y));
    let blocks = Grid::from_fn(2 * 97, 48, shifted).unwrap();
    let counts = |set: u32| (0..=8).filter(|n| set >> n & 1 == 1).collect_vec();
    for table in 0..256 {
        let (born, survive) = (table | table << 7 & 256, table ^ 0x5A | table << 6 & 256);
        let rule = Rule::new(Neighbourhood::Moore, &counts(born), &counts(survive)).unwrap();
        check_board(&blocks, Edges::Dead, rule, 1, 1);
    }
    check_board(&blocks, Edges::Dead, Rule::CONWAY, 1, 1);
}

#[test]
fn patches_join_without_seams() {
    let parity = Rule::new(Neighbourhood::Moore, &[1, 3, 5, 7], &[0, 2, 4, 6, 8]).unwrap();
    let sizes = [(3967, 3), (3969, 3), (4096, 3), (4097, 3), (8003, 2), (1024, 3), (66, 700)];
    let sizes =
        sizes.into_iter().chain((240..330).step_by(6).map(|height| (2, height))).collect_vec();
    for ((width, height), edges) in sizes.into_iter().cartesian_product([Edges::Dead, Edges::Torus])
    {
        check_board(&soup(width, height, 1), edges, parity, 65, 1);
    }
}

#[test]
fn threads_change_nothing() {
    for edges in [Edges::Dead, Edges::Torus] {
        let ends = [1, 2, 7].map(|threads| {
            let mut universe = bounded(&soup(600, 1300, 2), Point::default(), edges, Rule::CONWAY);
            universe.advance(450, &Context::new().with_threads(threads)).unwrap();
            universe.cells(&Context::new()).unwrap().into_owned()
        });
        assert!(ends.iter().all_equal());
    }
    let seeds = live(&soup(6, 6, 3), Point::default());
    let field = (0..1600)
        .flat_map(|n| seeds.iter().map(move |cell| cell + Point::new(n % 40, n / 40) * 67));
    let field: Cells = field.collect();
    let after =
        |threads| cells_after(&field, Engine::Tiles, 21, &Context::new().with_threads(threads));
    assert!([1, 2, 7].map(after).iter().all_equal());
}

#[test]
fn a_bounded_board_skips_its_cycles() {
    let (glider, context) = (picture(".#.\n..#\n###"), Context::new());
    let area = Bounds::sized(Point::default(), 9, 9).unwrap();
    let mut universe =
        Universe::bounded(&glider, area, Edges::Torus, Rule::CONWAY, &context).unwrap();
    universe.advance(36 * 10_u64.pow(17) + 8, &context).unwrap();
    assert_holds(&universe, &glider.iter().map(|cell| cell + Point::new(2, 2)).collect());
}

#[test]
fn coordinates_are_exact_or_refused() {
    let (glider, context) = (picture(".#.\n..#\n###"), Context::new());
    let far: Cells = glider.iter().map(|cell| cell + Point::new(1, 1) * (1 << 61)).collect();
    assert_holds(&run(&glider, Engine::Auto, 1 << 63, &context).unwrap(), &far);

    let edge: Cells =
        glider.iter().map(|cell| cell + Point::new(COORDINATE_LIMIT - 100, 0)).collect();
    assert!(run(&edge, Engine::HashLife, 100, &context).is_ok());
    assert_eq!(run(&edge, Engine::Auto, 1 << 62, &context).err(), Some(too_far()));
    for y in [i64::MIN, i64::MAX] {
        let outside = Cells::from_iter([Point::new(0, y)]);
        assert_eq!(Universe::plane(outside, Rule::CONWAY).err(), Some(too_far()));
    }
}

#[test]
fn tiles_stop_at_the_last_generation_within_the_limit() {
    let (glider, context) = (picture(".#.\n..#\n###"), Context::new());
    let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    for ((x, y), along_x) in directions.cartesian_product([true, false]) {
        let towards = if along_x { Point::new(x, 0) } else { Point::new(0, y) };
        let shift = towards * (COORDINATE_LIMIT - 100);
        let near: Cells = glider.iter().map(|cell| Point::new(cell.x * x, cell.y * y)).collect();
        let far_after = |steps| -> Cells {
            let cells = cells_after(&near, Engine::Tiles, steps, &context);
            cells.iter().map(|cell| cell + shift).collect()
        };
        for engine in ENGINES {
            assert_eq!(run(&far_after(0), engine, 500, &context).err(), Some(too_far()));
        }
        let mut universe = run(&far_after(0), Engine::Tiles, 0, &context).unwrap();
        for _ in 0..2 {
            assert_eq!(universe.advance(500, &context), Err(too_far()));
            let last = universe.generation() as u64;
            assert_holds(&universe, &far_after(last));
            assert!(check_coordinates(far_after(last).bounds().unwrap()).is_ok());
            assert!(check_coordinates(far_after(last + 1).bounds().unwrap()).is_err());
        }
    }
}

#[test]
fn a_listed_soup_takes_few_bits_a_cell() {
    let cells = live(&soup(512, 512, 6), Point::default());
    let (tree, mut builder) =
        (Tree::from_cells(&cells, &Context::new()).unwrap(), TreeBuilder::new());
    tree.list(|square| builder.push(square)).unwrap();
    assert!(8 * builder.bytes() < 5 * 512 * 512);
    assert_eq!(tree.population(), cells.population().into());
    assert_eq!(tree.live_blocks(), cells.live_blocks().count() as u128);
}

#[test]
fn the_default_engine_suits_the_pattern() {
    let on_tiles = |cells: &Cells, steps| {
        matches!(
            run(cells, Engine::Auto, steps, &Context::new()).unwrap().live_cells(),
            LiveCells::Cells(_)
        )
    };
    assert!(on_tiles(&live(&soup(512, 512, 4), Point::default()), 1000));
    assert!(!on_tiles(&picture(".##\n##.\n.#."), 1 << 50));
}

#[test]
fn tiles_are_dropped_behind_a_glider() {
    let universe = run(&picture(".#.\n..#\n###"), Engine::Tiles, 100_000, &Context::new()).unwrap();
    assert!(universe.cells(&Context::new()).unwrap().blocks.len() < 12);
}

#[test]
fn little_memory_is_collected_and_too_little_is_reported() {
    let (start, tight) =
        (live(&soup(256, 256, 5), Point::default()), Context::new().with_memory(1));
    let expected = cells_after(&start, Engine::Tiles, 3000, &Context::new());
    assert!(cells_after(&start, Engine::HashLife, 3000, &tight) == expected);

    let seeds = Rule::new(Neighbourhood::Moore, &[2], &[]).unwrap();
    for engine in ENGINES {
        let mut universe = Universe::plane(start.clone(), seeds).unwrap().with_engine(engine);
        assert_eq!(universe.advance(1 << 40, &tight), Err(Error::Memory { mebibytes: 1 }));
        let mut again = Universe::plane(start.clone(), seeds).unwrap().with_engine(Engine::Tiles);
        again.advance(universe.generation() as u64, &Context::new()).unwrap();
        assert_eq!(again.population(), universe.population());
    }
}
