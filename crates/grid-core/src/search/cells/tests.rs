use proptest::prelude::*;

use super::graph::Adjacency;
use super::*;
use crate::geometry::Point;
use crate::grid::Grid;
use crate::search::places::offsets;
use crate::testing::{random_grid, seeded};

/// Improves every cell by every step until nothing changes. `add` extends a total by a cost.
fn naive<C: Cost>(
    grid: &Grid<u8>,
    rule: impl Fn(Step<u8>) -> C,
    moves: impl Fn(Point) -> Vec<Point>,
    starts: &[Point],
    add: fn(u128, u128) -> u128,
) -> Grid<Option<u128>> {
    let start = |point| starts.contains(&point).then_some(0);
    let mut totals = Grid::from_fn(grid.width(), grid.height(), start).unwrap();
    loop {
        let before = totals.clone();
        for from in grid.points() {
            for to in moves(from).into_iter().filter(|&to| grid.contains(to)) {
                let cost = rule(step(grid, from, to)).amount();
                let total = totals[from].zip(cost).map(|(total, cost)| add(total, cost.into()));
                totals[to] = total.into_iter().chain(totals[to]).min();
            }
        }
        if totals == before {
            return totals;
        }
    }
}

fn step(grid: &Grid<u8>, from_point: Point, to_point: Point) -> Step<u8> {
    Step { from: grid[from_point], to: grid[to_point], from_point, to_point }
}

fn sides(point: Point) -> Vec<Point> {
    point.neighbours().to_vec()
}

fn sum(total: u128, cost: u128) -> u128 {
    total + cost
}

/// Asks every question of one `Ways`, so that each search also follows another.
fn check<C: Cost>(
    ways: Ways<u8, impl Fn(Step<u8>) -> C, impl Adjacency>,
    moves: impl Fn(Point) -> Vec<Point>,
    starts: &[Point],
    goals: &[Point],
) {
    let (grid, rule) = (ways.grid, &*ways.rule);
    let least = |totals: &Grid<Option<u128>>| goals.iter().filter_map(|&at| *totals.get(at)?).min();
    let totals = naive(grid, rule, &moves, starts, sum);
    assert_eq!(ways.distance(starts, goals).map(Into::into), least(&totals));
    assert_eq!(ways.distances(starts).map(|total| total.map(Into::into)), totals);

    let reached = goals.iter().filter_map(|&at| Some((at, (*totals.get(at)?)?)));
    let nearest = reached.min_by_key(|&(at, total)| (total, at.y, at.x));
    assert_eq!(ways.nearest(starts, goals).map(|(at, total)| (at, total.into())), nearest);

    let walk = |path: Vec<Point>| {
        assert!(starts.contains(&path[0]) && goals.contains(&path[path.len() - 1]));
        assert!(path.windows(2).all(|pair| moves(pair[0]).contains(&pair[1])));
        let costs = path.windows(2).map(|pair| rule(step(grid, pair[0], pair[1])).amount());
        costs.map(|cost| u128::from(cost.unwrap())).sum()
    };
    assert_eq!(ways.path(starts, goals).map(walk), least(&totals));

    let steps = naive(grid, rule, &moves, starts, |total, _| total + 1);
    let mut flooded = ways.flood(starts);
    assert!(flooded.is_sorted_by_key(|&point| steps[point]));
    flooded.sort_by_key(|point| (point.y, point.x));
    assert!(grid.points().filter(|&point| steps[point].is_some()).eq(flooded));

    let costliest = least(&naive(grid, rule, &moves, starts, u128::max));
    assert_eq!(ways.bottleneck(starts, goals).map(Into::into), costliest);
}

fn points() -> impl Strategy<Value = Vec<Point>> {
    prop::collection::vec((-1..9_i64, -1..9_i64).prop_map(|(x, y)| Point::new(x, y)), 0..4)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn searches_agree_with_repeated_improvement(
        (width, height, seed) in (1..14_usize, 1..14_usize, any::<u64>()),
        (starts, goals) in (points(), points()),
        // Around the reach of each queue, and of the loop without branches.
        costliest in prop::sample::select(vec![0, 1, 3, 4, 15, 16, 255, 256, (1 << 29) - 1, 1 << 29, u32::MAX.into(), u64::MAX]),
    ) {
        let grid = random_grid(width, height, seed, 6);
        let climb = |step: Step<u8>| step.to <= step.from + 2;
        check(grid.ways(climb), sides, &starts, &goals);

        let toll = |step: Step<u8>| match step.to {
            0 => None,
            1 if step.direction() == Point::LEFT => Some(0),
            2 => Some(costliest),
            _ => Some(u64::from(step.from).min(costliest)),
        };
        check(grid.ways(toll), sides, &starts, &goals);

        let far = [Point::new(0, i64::MIN), Point::new(i64::MAX, 1), Point::new(1, 1 << 32)];
        let jumps = |from: Point| {
            let near = [from, from + Point::new(2, -1), grid.wrap(from + Point::DOWN_LEFT)];
            [far, far, near].concat()
        };
        check(grid.ways(climb).with_moves(jumps), jumps, &starts, &goals);
        check(grid.ways(toll).with_moves(jumps), jumps, &starts, &goals);
    }

    #[test]
    fn sweeps_between_corners_agree_with_a_queue(
        (width, height, seed) in (32..100_usize, 32..100_usize, any::<u64>()),
        (corner, walls) in (0..4_i64, 0..4_u8),
        scale in prop::sample::select(vec![1, 1, 150, 70_000]),
    ) {
        let grid = random_grid(width, height, seed, 10);
        let ways = grid.ways(|step| {
            let upwards = u32::from(step.direction() == Point::UP);
            (step.to >= walls).then(|| scale * u32::from((step.to * 3 + step.from) % 10) + upwards)
        });
        let last = grid.bottom_right();
        let start = Point::new(last.x * (corner % 2), last.y * (corner / 2));
        let total = ways.distances(start)[last - start];
        prop_assert_eq!(ways.distance(start, last - start), total);
        if (walls, scale) == (0, 1) {
            let ends = offsets(crate::grid::Extent::of(&grid), [start, last - start]);
            let swept = diagonals::between(&grid, &*ways.rule, ends[0], ends[1]);
            prop_assert_eq!(swept.map(u64::from), total);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// So many refused steps make the breadth-first search change to its branchless loop.
    #[test]
    fn searches_among_many_walls_agree_with_repeated_improvement(seed: u64) {
        let grid = random_grid(40, 40, seed, 10);
        let starts = [Point::new(3, 4), Point::new(9, 2), Point::new(1, 11)];
        let open = |step: Step<u8>| step.to >= 3;
        check(grid.ways(open), sides, &starts, &[grid.bottom_right(), Point::new(35, 30)]);
    }
}

#[test]
fn a_cheap_way_between_corners_may_turn_far_back() {
    for height in [33, 60, 63, 64, 65, 66, 200] {
        let is_path =
            |at: Point| at.x % 2 == 0 || at.y == if at.x % 4 == 1 { height - 1 } else { 0 };
        let maze = Grid::from_fn(33, height as usize, is_path).unwrap();
        let ways = maze.ways(|step| if step.to { 1 } else { 10_000_u32 });
        let length = 17 * (height as u64 - 1) + 32;
        assert_eq!(ways.distance(Point::ORIGIN, maze.bottom_right()), Some(length));
    }
}

#[test]
fn a_rule_that_has_panicked_leaves_nothing_to_the_next_question() {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    let hall = Grid::from_vec(9, (0..9).collect()).unwrap();
    let ways = hall.ways(|step: Step<u8>| step.to < 8 || panic!("the rule's own fault"));
    assert!(catch_unwind(AssertUnwindSafe(|| ways.flood(Point::ORIGIN))).is_err());
    assert_eq!(ways.distance(Point::ORIGIN, Point::new(5, 0)), Some(5));
}
