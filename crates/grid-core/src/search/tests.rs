//! The searches without a grid, between places and through open cells, against plain loops.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::states;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Grid;
use crate::run::Context;
use crate::testing::{at_every_level, random_grid, seeded, side};

/// Improves every state by every move until nothing changes (Bellman-Ford).
fn least_costs<S: Copy + Ord>(
    starts: &[S],
    moves: impl Fn(S) -> Vec<(S, u64)>,
) -> BTreeMap<S, u64> {
    let mut costs = BTreeMap::from_iter(starts.iter().map(|&start| (start, 0)));
    let mut changed = Vec::from(starts);
    while !changed.is_empty() {
        for from in BTreeSet::from_iter(changed.drain(..)) {
            for (to, cost) in moves(from) {
                let total = costs[&from] + cost;
                if costs.get(&to).is_none_or(|&known| total < known) {
                    costs.insert(to, total);
                    changed.push(to);
                }
            }
        }
    }
    costs
}

/// The paths from `at` to a goal, or `None` if some have more than `depth` moves, and so loop.
fn count_paths(at: u8, depth: u8, moves: &dyn Fn(u8) -> Vec<u8>, goal: u8) -> Option<u128> {
    let onward = |to| count_paths(to, depth.checked_sub(1)?, moves, goal);
    if at == goal { Some(1) } else { moves(at).into_iter().map(onward).sum() }
}

/// Costs that are all 1, free, small, or cross each change of the queue and of the labels.
fn costs() -> impl Strategy<Value = [u64; 3]> {
    prop::sample::select(vec![
        [1, 1, 1],
        [0, 1, 1],
        [1, 2, 1],
        [1, 255, 256],
        [3, 70_000, 1 << 32],
        [0, 1 << 40, 9],
    ])
}

fn spot(grid: &Grid<u8>, (x, y): (usize, usize)) -> Point {
    Point::from((x % grid.width(), y % grid.height()))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_search_without_a_grid_agrees_with_plain_loops(
        edges in prop::collection::vec((0..9_u8, 0..9_u8, 0..3_usize), 0..20),
        (costs, is_acyclic, goal) in (costs(), any::<bool>(), 0..9_u8),
        starts in prop::collection::btree_set(0..9_u8, 0..3),
        limit in prop_oneof![Just(u64::MAX), 0..4_u64, Just(256)],
    ) {
        let all = |at: u8| {
            let own = edges.iter().filter(move |edge| edge.0 == at && (!is_acyclic || edge.1 > at));
            Vec::from_iter(own.map(|edge| (edge.1, costs[edge.2])))
        };
        let moves = |at| if at == goal { Vec::new() } else { all(at) };
        let (starts, context) = (Vec::from_iter(starts), &Context::new());
        let space = states(|&at, out| all(at).into_iter().for_each(|(to, cost)| out.to(to, cost)));
        let search = || space.from_each(starts.clone()).to(goal);
        let least = least_costs(&starts, moves);
        let best = least.get(&goal).copied().filter(|&cost| cost <= limit);

        let remaining = |&at: &u8| least_costs(&[at], moves).get(&goal).map_or(7, |cost| cost >> (at % 2));
        for search in [search().within(limit), search().within(limit).with_estimate(remaining)] {
            prop_assert_eq!(search.cost(context)?, best);
            let price = |path: Vec<u8>| {
                assert!(starts.contains(&path[0]) && path.ends_with(&[goal]));
                let step = |pair: &[u8]| moves(pair[0]).iter().filter(|it| it.0 == pair[1]).map(|it| it.1).min();
                path.windows(2).map(|pair| step(pair).unwrap()).sum()
            };
            prop_assert_eq!(search.path(context)?.map(price), best);
            let found = search.best_paths(context)?;
            prop_assert_eq!(found.as_ref().map(|paths| paths.cost()), best);
            let Some(paths) = found else { continue };
            let is_on_best = |at: &u8| least_costs(&[*at], moves).get(&goal).map(|rest| least[at] + rest) == best;
            prop_assert_eq!(BTreeSet::from_iter(paths.states()), least.keys().filter(|at| is_on_best(at)).collect());
            let tight = |at| {
                let tight = moves(at).into_iter().filter(|(to, cost)| is_on_best(to) && least[to] == least[&at] + cost);
                tight.map(|it| it.0).collect()
            };
            let count = starts.iter().filter(|at| is_on_best(at)).map(|&at| count_paths(at, 9, &tight, goal)).sum();
            prop_assert_eq!(paths.count().ok(), count);
        }

        let near = space.from_each(starts.clone()).within(limit).distances(context)?;
        let mut expected = least_costs(&starts, all);
        expected.retain(|_, cost| *cost <= limit);
        prop_assert!((0..9).all(|at| near.get(&at) == expected.get(&at).copied()));
        prop_assert_eq!(BTreeMap::from_iter(near.iter().map(|(&at, cost)| (at, cost))), expected);

        let reach = search().reach(context)?;
        prop_assert!(BTreeSet::from_iter(reach.states()).into_iter().eq(least.keys()));
        let odd = |&start: &u8| least_costs(&[start], moves).keys().filter(|&at| at % 2 == 1).count();
        prop_assert_eq!(reach.states_per_start(|at| at % 2 == 1, context)?, Vec::from_iter(starts.iter().map(odd)));
        let onward = |at| moves(at).iter().map(|it| it.0).collect();
        prop_assert_eq!(reach.count_paths().ok(), starts.iter().map(|&at| count_paths(at, 9, &onward, goal)).sum());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn near_questions_agree_with_plain_loops(
        (width, height, seed, kinds) in (side(), 1..20_usize, any::<u64>(), 2..7_u8),
        starts in prop::collection::vec((0..200_usize, 0..20_usize), 1..4),
        goals in prop::collection::vec((0..200_usize, 0..20_usize), 0..9),
        limit in 0..30_u64,
    ) {
        let mut grid = random_grid(width, height, seed, kinds);
        let [starts, goals] = [starts, goals].map(|all| Vec::from_iter(all.into_iter().map(|it| spot(&grid, it))));
        let flipped = spot(&grid, (seed as usize, seed as usize >> 8));
        let before = grid.clone();
        grid[flipped] = u8::from(grid[flipped] == 0);
        let steps = |starts: &[Point]| least_costs(starts, |at| {
            let open = at.neighbours().into_iter().filter(|&to| grid.get(to).is_some_and(|&cell| cell > 0));
            open.map(|to| (to, 1)).collect()
        });
        let first = |steps: &BTreeMap<Point, u64>, goals: &[Point]| {
            let reached = goals.iter().filter_map(|&at| Some((at, *steps.get(&at)?)));
            reached.min_by_key(|&(at, steps)| (steps, at.y, at.x))
        };
        let (all, each) = (steps(&starts), Vec::from_iter(starts.iter().map(|&start| steps(&[start]))));
        let step = first(&each[0], &goals).filter(|it| it.1 > 0).map(|(goal, _)| {
            let open = Vec::from_iter(starts[0].neighbours().into_iter().filter(|at| each[0].contains_key(at)));
            open.into_iter().min_by_key(|&at| (steps(&[at]).get(&goal).copied().unwrap_or(u64::MAX), at.y, at.x)).unwrap()
        });
        at_every_level(|| {
            let mut open = before.ways_through(|cell| cell > 0);
            open.set(flipped, grid[flipped] > 0);
            assert_eq!(open.nearest(&starts, &goals), first(&all, &goals));
            assert_eq!(open.step_towards(starts[0], &goals), step);
            let near = Vec::from_iter(open.within(&starts, limit));
            assert!(near.is_sorted_by_key(|it| it.1) && near.iter().all(|(at, steps)| all[at] == *steps));
            assert_eq!(near.len(), all.values().filter(|&&steps| steps <= limit).count());
            for (at, found) in &open.nearest_starts(&starts) {
                let mut tied = (0..starts.len()).filter(|&index| each[index].get(&at) == all.get(&at));
                let expected = all.get(&at).map(|&steps| (tied.next().unwrap(), tied.next().is_some(), steps));
                assert_eq!(found.map(|it| (it.index, it.is_tied, it.distance)), expected);
            }
        });
        prop_assert_eq!(grid.ways(|step| step.to > 0).nearest(&starts, &goals), first(&all, &goals));
    }

    #[test]
    fn routes_agree_with_plain_loops(
        (width, height, seed, costs) in (1..12_usize, 1..12_usize, any::<u64>(), costs()),
        places in prop::collection::vec((0..12_usize, 0..12_usize), 1..6),
    ) {
        let (grid, context) = (random_grid(width, height, seed, 4), &Context::new());
        let named = Vec::from_iter(BTreeSet::from_iter(places.into_iter().map(|it| spot(&grid, it))));
        // A step from a 3 to a 1 is not allowed, so some lead only one way.
        let price = |from: u8, to: u8| (to > 0 && (from, to) != (3, 1)).then(|| costs[usize::from(to) - 1]);
        let moves = |at: Point| {
            Vec::from_iter(at.neighbours().into_iter().filter_map(|to| Some((to, price(grid[at], *grid.get(to)?)?))))
        };
        let routes = match costs == [1; 3] {
            true => grid.ways(|step| price(step.from, step.to).is_some()).junctions(&named, context)?,
            false => grid.ways(|step| price(step.from, step.to)).junctions(&named, context)?,
        };
        let reached = least_costs(&named, moves);
        let leads = |from, to| reached.contains_key(&from) && moves(from).iter().any(|it| it.0 == to);
        let is_junction = |&at: &Point| at.neighbours().iter().filter(|&&near| leads(at, near) || leads(near, at)).count() > 2;
        let others = grid.points().filter(is_junction).filter(|at| !named.contains(at));
        let places = Vec::from_iter(named.iter().copied().chain(others));
        prop_assert_eq!(routes.places(), &places);
        for (from, &start) in places.iter().enumerate().take(6) {
            let least = least_costs(&[start], moves);
            let direct = least_costs(&[start], |at| if at == start || !places.contains(&at) { moves(at) } else { Vec::new() });
            let edges = (0..).zip(&places).filter_map(|(to, at)| Some((to, *direct.get(at).filter(|_| to != from)?)));
            prop_assert_eq!(BTreeSet::from_iter(routes.edges(from)), edges.collect());
            for (to, end) in places.iter().enumerate() {
                let price = |route: Vec<Point>| {
                    assert!(route[0] == start && route.ends_with(&[*end]));
                    route.windows(2).map(|pair| moves(pair[0]).iter().find(|it| it.0 == pair[1]).unwrap().1).sum()
                };
                let expected = least.get(end).copied();
                prop_assert_eq!((routes.distance(from, to), routes.route(from, to).map(price)), (expected, expected));
            }
        }
    }

    #[test]
    fn a_question_over_cells_has_one_answer_by_any_spelling(
        (width, height, seed, costs) in (1..12_usize, 1..12_usize, any::<u64>(), costs()),
        (start, goal, limit) in ((0..12_usize, 0..12_usize), (0..12_usize, 0..12_usize), prop_oneof![Just(u64::MAX), 0..9_u64]),
    ) {
        let grid = random_grid(width, height, seed, 4);
        let (start, goal) = (spot(&grid, start), spot(&grid, goal));
        let price = |to: u8| costs.get(usize::from(to)).copied();
        let moves = |at: Point| at.neighbours().into_iter().filter_map(|to| Some((to, price(*grid.get(to)?)?))).collect();
        let best = least_costs(&[start], moves).get(&goal).copied().filter(|&cost| cost <= limit);
        let search = grid.ways(|step| price(step.to)).from(start).to_state(goal, ()).within(limit);
        let total = |path: Vec<(Point, ())>| path[1..].iter().map(|it| price(grid[it.0]).unwrap()).sum();
        // A small budget may end the search, but never changes its answer.
        for budget in [None, Some((width * height - 1) as u64)] {
            let context = &Context::new().with_budget(budget);
            let found = search.cost(context).and_then(|cost| Ok((cost, search.path(context)?.map(total))));
            assert!(found == Ok((best, best)) || budget.is_some() && matches!(found, Err(Error::Budget { .. })));
        }
    }
}

#[test]
fn many_states_outgrow_the_caches_and_stay_exact() {
    for turn in [1, 3] {
        let plane = states(|&at: &Point, moves| {
            at.neighbours()
                .into_iter()
                .for_each(|to| moves.to(to, if to.x == at.x { 1 } else { turn }));
        });
        let near = plane.from(Point::ORIGIN).within(300).distances(&Context::new()).unwrap();
        let cost = |at: &Point| at.x.unsigned_abs() * turn + at.y.unsigned_abs();
        assert!(near.iter().all(|(at, found)| found == cost(at)));
        let square = crate::Bounds::between((-300, -300), (300, 300));
        assert_eq!(near.iter().count(), square.points().filter(|at| cost(at) <= 300).count());
        let best = plane.from(Point::ORIGIN).to(Point::new(2, 300)).best_paths(&Context::new());
        assert_eq!(best.unwrap().unwrap().count(), Ok(302 * 301 / 2));
    }
}

/// A state whose hash says little, so that the slots of a group run out.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Clashing<T>(u32, T);

impl<T> std::hash::Hash for Clashing<T> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.0 / 40);
    }
}

#[test]
fn states_with_equal_hashes_stay_apart() {
    fn check<T: Clone + Eq + Default>() {
        let state = |number| Clashing(number, T::default());
        let line = states(|&Clashing(at, _), moves| {
            [at + 1, at / 2].into_iter().for_each(|to| moves.to(state(to), 1));
        });
        let near = line.from(state(0)).to(state(2020)).distances(&Context::new()).unwrap();
        assert!((0..3000).all(|at| near.get(&state(at)) == (at <= 2020).then_some(at.into())));
    }
    check::<()>();
    check::<String>();
}

#[test]
fn a_rule_may_change_what_it_captures_but_not_run_inside_itself() {
    let (mut asked, context) = (0, &Context::new());
    let line = states(|&at: &u32, moves| {
        asked += 1;
        moves.to(at + 1, 1);
    });
    let is_goal = |&at: &u32| {
        assert!(matches!(line.from(at).to(10).cost(context), Err(Error::Invalid(_))));
        at == 8
    };
    assert_eq!(line.from(0).until(is_goal).cost(context), Ok(Some(8)));
    drop(line);
    assert_eq!(asked, 8);
}

#[test]
fn endless_states_end_in_an_error() {
    let words = states(|word: &String, moves| moves.to(format!("{word}ab"), 1));
    let search = words.from(String::new()).to("b".into());
    let budget = search.cost(&Context::new().with_budget(Some(100)));
    assert!(matches!(budget, Err(Error::Budget { .. })));
    let heap = allocation_counter::measure(|| {
        let context = Context::new().with_memory(2);
        assert!(matches!(search.cost(&context), Err(Error::Memory { .. })));
        assert!(matches!(search.reach(&context), Err(Error::Memory { .. })));
        let fan = states(|_: &u32, moves| (0..1 << 20).for_each(|to| moves.to(to, 1)));
        assert!(matches!(fan.from(0).distances(&context), Err(Error::Memory { .. })));
    });
    assert!(heap.bytes_max < 3 << 20, "{}", heap.bytes_max);
    assert!(
        states(|&at: &i32, moves| moves.to(at + 1, -1))
            .from(0)
            .to(5)
            .cost(&Context::new())
            .is_err()
    );
}

#[test]
fn routes_refuse_bad_places_and_keep_to_the_limits() {
    let (grid, context) = (Grid::filled(40, 40, 0).unwrap(), Context::new());
    let ways = grid.ways(|_| true);
    for places in [[Point::ORIGIN; 2], [Point::ORIGIN, Point::UP]] {
        assert!(matches!(ways.between(places, &context), Err(Error::Invalid(_))));
    }
    let corners = [Point::ORIGIN, grid.bottom_right()];
    assert!(matches!(grid.ways(|_| u64::MAX).between(corners, &context), Err(Error::Limit { .. })));
    assert!(matches!(
        ways.between(corners, &Context::new().with_budget(Some(99))),
        Err(Error::Budget { .. })
    ));
    let many = grid.points().step_by(7);
    assert!(matches!(
        ways.between(many, &Context::new().with_memory(1)),
        Err(Error::Memory { .. })
    ));
}

#[test]
fn a_cell_that_is_met_twice_is_one_neighbour() {
    let ring = Grid::filled(6, 1, ()).unwrap();
    let ways = ring.ways(|_| true).with_moves(|at| at.neighbours().map(|to| ring.wrap(to)));
    assert_eq!(ways.junctions(Point::ORIGIN, &Context::new()).unwrap().places(), [Point::ORIGIN]);
}

#[test]
fn routes_keep_only_the_distances_that_fit() {
    let (grid, context) = (Grid::filled(25, 25, ()).unwrap(), Context::new().with_memory(1));
    let heap = allocation_counter::measure(|| {
        let routes = grid.ways(|_| true).between(grid.points(), &context).unwrap();
        for (from, at) in routes.places().iter().enumerate() {
            assert_eq!(routes.distance(from, 0), Some(at.manhattan(Point::ORIGIN)));
        }
    });
    assert!(heap.bytes_max < 5 << 18, "{}", heap.bytes_max);
}

#[test]
fn a_question_over_cells_counts_towards_a_search_around_it() {
    let (grid, context) =
        (Grid::filled(10, 10, ()).unwrap(), Context::new().with_budget(Some(1000)));
    let search = grid.ways(|_| true).from(Point::ORIGIN).to(grid.bottom_right());
    let mut asked = 0_u64;
    let ask = |asked: &mut u64| *asked += search.cost(&context).unwrap().map_or(0, |_| 1);
    assert!(crate::cycle::skip(&mut asked, 1 << 40, &mut context.meter(1), ask).is_err());
    assert!(asked < 50, "{asked}");
}
