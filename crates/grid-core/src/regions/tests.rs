use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::geometry::{Neighbourhood, Point};
use crate::grid::Grid;
use crate::testing::{at_every_level, random_grid, seeded};

/// Each region's cells, perimeter and sides.
type Found = Vec<(Vec<Point>, usize, usize)>;

fn naive(
    grid: &Grid<u8>,
    neighbourhood: Neighbourhood,
    belongs: impl Fn(u8) -> bool,
    joins: impl Fn(u8, u8) -> bool,
) -> Found {
    let (mut left, mut found) = (grid.map(|&cell| belongs(cell)), Vec::new());
    for first in grid.points() {
        if !std::mem::take(&mut left[first]) {
            continue;
        }
        let (mut cells, mut todo) = (Vec::new(), vec![first]);
        while let Some(cell) = todo.pop() {
            cells.push(cell);
            for (near, &value) in grid.neighbours(cell, neighbourhood) {
                if joins(grid[cell], value) && joins(value, grid[cell]) {
                    todo.extend(std::mem::take(&mut left[near]).then_some(near));
                }
            }
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let facing = cells.iter().flat_map(|&cell| Point::DIRECTIONS.map(|way| (cell, way)));
        let fences: BTreeSet<_> =
            facing.filter(|&(at, way)| !cells.contains(&(at + way))).collect();
        let ends =
            fences.iter().filter(|&&(at, way)| !fences.contains(&(at + way.turn_left(), way)));
        found.push((cells, fences.len(), ends.count()));
    }
    found
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn regions_agree_with_flooding(
        (width, height, seed) in (prop_oneof![8 => 1..20_usize, 1 => 62..67_usize], 1..20_usize, any::<u64>()),
        (kinds, least, climb) in (1..7_u8, 0..3_u8, 0..3_u8),
        shape in 0..3_usize,
    ) {
        let grid = random_grid(width, height, seed, kinds);
        let shapes = [Neighbourhood::VonNeumann, Neighbourhood::Moore, Neighbourhood::Hex];
        let neighbourhood = shapes[shape];
        // With a climb, neighbours that are not joined may still be in one region.
        let (belongs, joins) = (|cell| cell >= least, |a, b| b <= a + climb);
        let regions = Regions::new(&grid, neighbourhood, belongs, joins);
        let measures = regions.iter().map(|r| (r.cells().collect(), r.perimeter(), r.sides()));
        let found: Found = measures.collect();
        prop_assert_eq!(&found, &naive(&grid, neighbourhood, belongs, joins));
        at_every_level(|| {
            assert_eq!(Regions::new(&grid, neighbourhood, belongs, joins).labels(), regions.labels());
        });
        for (region, (cells, ..)) in regions.iter().zip(&found) {
            prop_assert_eq!((region.first(), region.area()), (cells[0], cells.len()));
            prop_assert!(cells.iter().all(|&cell| regions.at(cell) == Some(region)));
        }
        prop_assert!(grid.iter().all(|(at, &cell)| regions.at(at).is_some() == belongs(cell)));
    }
}

#[test]
fn a_region_may_wind_through_a_million_cells() {
    let is_path = |at: Point| at.x % 2 == 0 || at.y == if at.x % 4 == 1 { 999 } else { 0 };
    let islands = Grid::from_fn(999, 1000, is_path).unwrap().islands(|path| path);
    let measures: Vec<_> = islands.iter().map(|r| (r.area(), r.perimeter(), r.sides())).collect();
    assert_eq!(measures, [(500_499, 2 * 500_499 + 2, 4 * 500)]);
}
