//! What the tests of birth and survival rules share: random rules, soups and the naive step.

use itertools::Itertools;
use proptest::prelude::*;

use super::engines::Edges;
use super::rule::Rule;
use crate::geometry::{Neighbourhood, Point};
use crate::grid::Grid;
use crate::rule;
use crate::testing::random_grid;

pub fn any_rule(lone_births: bool) -> impl Strategy<Value = Rule> {
    let neighbourhoods = [Neighbourhood::Moore, Neighbourhood::Hex, Neighbourhood::VonNeumann];
    let random = (prop::sample::select(neighbourhoods.to_vec()), any::<[u16; 2]>()).prop_map(
        move |(neighbourhood, [born, survive])| {
            let most = neighbourhood.offsets().len() as u8;
            let counts = |set: u16| (0..=most).filter(|n| set >> n & 1 == 1).collect_vec();
            let born = born & !u16::from(!lone_births);
            Rule::new(neighbourhood, &counts(born), &counts(survive)).unwrap()
        },
    );
    prop_oneof![
        2 => Just(Rule::CONWAY),
        1 => Just(rule!(Hex, born: [2], survive: [1, 2])),
        1 => Just(rule!(Hex, born: [1, 2, 4, 5], survive: [0, 2, 3, 4, 6])),
        1 => Just(Rule::new(Neighbourhood::Moore, &[3, 6], &[2, 3]).unwrap()),
        4 => random,
    ]
}

pub fn soup(width: usize, height: usize, seed: u64) -> Grid<bool> {
    random_grid(width, height, seed, 2).map(|&value| value == 1)
}

pub fn naive_board(grid: &Grid<bool>, edges: Edges, rule: Rule) -> Grid<bool> {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let alive = |near: Point| match edges {
        Edges::Dead => grid.get(near) == Some(&true),
        Edges::Torus => grid[Point::new(near.x.rem_euclid(width), near.y.rem_euclid(height))],
    };
    let next = |point: Point| {
        let near = rule.neighbourhood().offsets().iter().filter(|&&offset| alive(point + offset));
        rule.next(grid[point], near.count() as u8)
    };
    Grid::from_fn(grid.width(), grid.height(), next).unwrap()
}
