use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use proptest::prelude::*;

use super::*;
use crate::error::Error;
use crate::geometry::{Heading, Point};
use crate::grid::Grid;
use crate::run::Context;
use crate::testing::{random_grid, seeded};

type Place = (Point, u32);

/// A puzzle as plain lists, with naive answers to every question.
struct Puzzle {
    grid: Grid<u8>,
    state_count: u32,
    costs: [u64; 4],
    /// Whether moves lead only right and down, and so cannot loop.
    is_acyclic: bool,
    starts: Vec<Place>,
    goals: Vec<Point>,
}

impl Puzzle {
    /// The moves, those out of the grid included.
    fn moves(&self, (at, state): Place) -> Vec<(Place, u64)> {
        let ways = if self.is_acyclic { &Heading::ALL[1..3] } else { &Heading::ALL };
        let mut moves = Vec::new();
        for &way in ways {
            let tile = u32::from(self.grid.get(at + way).copied().unwrap_or(1));
            if tile != 0 {
                let cost = self.costs[(tile + state + way as u32) as usize % 4];
                moves.push(((at + way, (state * 3 + tile) % self.state_count), cost));
            }
        }
        moves
    }

    fn is_goal(&self, (at, state): Place) -> bool {
        self.goals.contains(&at) && state != 1
    }

    fn edges(&self, from: Place) -> Vec<(Place, u64)> {
        let moves = if self.is_goal(from) { Vec::new() } else { self.moves(from) };
        moves.into_iter().filter(|((at, _), _)| self.grid.contains(*at)).collect()
    }

    /// Improves every state by every move until nothing changes (Bellman-Ford).
    fn distances(&self, starts: &[Place]) -> BTreeMap<Place, u64> {
        let inside = starts.iter().filter(|(at, _)| self.grid.contains(*at));
        let mut costs: BTreeMap<_, _> = inside.map(|&start| (start, 0)).collect();
        loop {
            let before = costs.clone();
            for (&from, &cost) in &before {
                for (to, more) in self.edges(from) {
                    let known = costs.entry(to).or_insert(u64::MAX);
                    *known = (*known).min(cost + more);
                }
            }
            if costs == before {
                return costs;
            }
        }
    }

    /// The paths from the starts to a goal along the moves that `takes` allows, by their length.
    /// It is `None` if some path is longer than the `places` are many, and so loops.
    fn count_paths(
        &self,
        places: usize,
        takes: impl Fn(Place, Place, u64) -> bool,
    ) -> Option<u128> {
        let inside = self.starts.iter().filter(|(at, _)| self.grid.contains(*at));
        let (mut front, mut count): (BTreeMap<_, u128>, u128) =
            (inside.map(|&start| (start, 1)).collect(), 0);
        for _ in 0..=places {
            for (from, paths) in std::mem::take(&mut front) {
                count = count.wrapping_add(if self.is_goal(from) { paths } else { 0 });
                for (to, _) in
                    self.edges(from).into_iter().filter(|&(to, cost)| takes(from, to, cost))
                {
                    let known = front.entry(to).or_default();
                    *known = known.wrapping_add(paths);
                }
            }
        }
        front.is_empty().then_some(count)
    }

    fn states(&self) -> States<'_, u32> {
        self.grid.states(|at, state, moves| {
            for ((to, state), cost) in self.moves((at, state)) {
                moves.to(to, state, cost);
            }
        })
    }

    fn search<'a>(&self, states: &'a States<u32>) -> StateSearch<'a, u32> {
        states.from_each(self.starts.clone()).to(&self.goals).until(|_, state| state != 1)
    }

    fn check_best(&self, search: &StateSearch<u32>, limit: u64, context: &Context) {
        let mut costs = self.distances(&self.starts);
        let goals = costs.iter().filter(|&(&place, &cost)| self.is_goal(place) && cost <= limit);
        let best = goals.map(|(_, &cost)| cost).min();
        costs.retain(|_, cost| *cost <= best.unwrap_or(limit));
        assert_eq!(search.cost(context), Ok(best));

        let found = search.distances(context).unwrap();
        let listed: BTreeMap<_, _> =
            found.iter().map(|(at, &state, cost)| ((at, state), cost)).collect();
        assert_eq!(listed, costs);
        assert!(costs.iter().all(|(&(at, state), &cost)| found.get(at, state) == Some(cost)));
        for (at, &least) in found.cells().iter() {
            assert_eq!(least, costs.range((at, 0)..=(at, u32::MAX)).map(|(_, &cost)| cost).min());
        }

        let price = |path: &[Place]| {
            assert!(self.starts.contains(&path[0]) && self.is_goal(path[path.len() - 1]));
            let step = |pair: &[Place]| {
                self.edges(pair[0]).iter().find(|edge| edge.0 == pair[1]).unwrap().1
            };
            path.windows(2).map(step).sum::<u64>()
        };
        assert_eq!(search.path(context).unwrap().as_deref().map(price), best);
        let paths = search.best_paths(context).unwrap();
        assert_eq!(paths.as_ref().map(BestPaths::cost), best);
        let Some(paths) = paths else { return };
        assert_eq!(Some(price(paths.path())), best);

        let is_tight = |from, to, cost| costs.get(&to) == Some(&(costs[&from] + cost));
        let mut on_best: BTreeSet<_> =
            costs.keys().copied().filter(|&place| self.is_goal(place)).collect();
        while let Some(&from) = costs.keys().find(|&&from| {
            let leads_on = |&(to, cost): &_| on_best.contains(&to) && is_tight(from, to, cost);
            !on_best.contains(&from) && self.edges(from).iter().any(leads_on)
        }) {
            on_best.insert(from);
        }
        let cells: BTreeSet<_> = on_best.iter().map(|(at, _)| (at.y, at.x)).collect();
        assert!(paths.cells().map(|at| (at.y, at.x)).eq(cells));
        let takes = |from, to, cost| on_best.contains(&to) && is_tight(from, to, cost);
        assert_eq!(paths.count().ok(), self.count_paths(on_best.len(), takes));
    }

    fn check_reach(&self, search: &StateSearch<u32>, context: &Context) {
        let reach = search.reach(context).unwrap();
        let cells = |starts: &[Place]| -> BTreeSet<_> {
            self.distances(starts).keys().map(|(at, _)| (at.y, at.x)).collect()
        };
        assert!(reach.cells().map(|at| (at.y, at.x)).eq(cells(&self.starts)));
        let counted =
            |&start: &Place| cells(&[start]).iter().filter(|(y, x)| (x + y) % 3 > 0).count();
        let counts = reach.cells_per_start(|at| (at.x + at.y) % 3 > 0, context);
        assert_eq!(counts, Ok(self.starts.iter().map(counted).collect()));
        let places = self.distances(&self.starts).len();
        assert_eq!(reach.count_paths().ok(), self.count_paths(places, |_, _, _| true));
    }
}

fn point() -> impl Strategy<Value = Point> {
    (-1..5_i64, -1..5_i64).prop_map(|(x, y)| Point::new(x, y))
}

fn puzzle(most_starts: usize) -> impl Strategy<Value = Puzzle> {
    // Free moves, ties, and costs around the reach of each form of the queue and of a label.
    let large = [(1 << 31) - 3, (1 << 31) - 2, 1 << 30, u32::MAX.into(), 1 << 40, 1 << 50];
    let cost =
        prop::sample::select([[0, 1, 1, 2, 255, 256], [1, 3, 4, 17, 300, 1000], large].concat());
    let costs = prop_oneof![Just([1; 4]), Just([0, 1, 1, 1]), prop::array::uniform4(cost)];
    let shape = (1..8_usize, 1..8_usize, any::<u64>(), 1..5_u32, costs, any::<bool>());
    let starts = prop::collection::vec((point(), 0..3_u32), 0..most_starts);
    (shape, starts, prop::collection::vec(point(), 0..3)).prop_map(|(shape, starts, goals)| {
        let (width, height, seed, state_count, costs, is_acyclic) = shape;
        Puzzle {
            grid: random_grid(width, height, seed, 5),
            state_count,
            costs,
            is_acyclic,
            starts,
            goals,
        }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn searches_agree_with_bellman_ford(puzzle in puzzle(4), limit in 0..6_u64) {
        let (states, context) = (puzzle.states(), Context::new());
        puzzle.check_best(&puzzle.search(&states), u64::MAX, &context);
        puzzle.check_best(&puzzle.search(&states).within(limit), limit, &context);
        puzzle.check_reach(&puzzle.search(&states), &context);

        // The estimate is exact on some cells and 0 on the others, so it is not consistent.
        let remaining = |at: Point, state| {
            let costs = puzzle.distances(&[(at, state)]).into_iter();
            let goals = costs.filter(|&(place, _)| puzzle.is_goal(place));
            goals.map(|(_, cost)| cost).min().unwrap_or(u64::MAX)
        };
        let aimed = puzzle.search(&states).with_estimate(|at, state| {
            if (at.x + at.y) % 3 == 0 { remaining(at, state) } else { 0 }
        });
        puzzle.check_best(&aimed, u64::MAX, &context);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn reach_agrees_for_more_starts_than_go_together(puzzle in puzzle(300)) {
        puzzle.check_reach(&puzzle.search(&puzzle.states()), &Context::new());
    }

    #[test]
    fn states_beyond_the_flat_layers_agree_with_those_within(
        seed: u64,
        costs in prop::sample::select(vec![[1; 4], [0, 1, 2, 3], [1, 5, 1000, 70_000]]),
    ) {
        let small = Puzzle {
            grid: random_grid(7, 6, seed, 9),
            state_count: 100,
            costs,
            is_acyclic: true,
            starts: vec![(Point::ORIGIN, 0), (Point::RIGHT, 2)],
            goals: vec![Point::new(6, 5)],
        };
        // Among this many cells, only 64 states are flat. The added cells are walls.
        let grid = Grid::from_fn(260, 260, |at| small.grid.get(at).copied().unwrap_or(0)).unwrap();
        let puzzle = Puzzle { grid, ..small };
        let (states, context) = (puzzle.states(), Context::new());
        puzzle.check_best(&puzzle.search(&states), u64::MAX, &context);
        puzzle.check_reach(&puzzle.search(&states), &context);
    }

    #[test]
    fn large_searches_agree_with_a_textbook_search(
        seed: u64,
        costliest in prop::sample::select(vec![9, 300, 1_000_000, 1 << 29]),
    ) {
        // A rare, costly move widens the buckets, until the queue gives up and becomes a heap.
        let cost = |&kind: &u8| if kind == 0 { costliest } else { u64::from(kind).pow(2) % 97 };
        let grid = random_grid(260, 260, seed, 50).map(cost);
        let ways = grid.ways(|step| step.to as u32);
        let expected = textbook_search(&grid).map(|&(cost, _)| Some(cost));
        let found = ways.from(Point::ORIGIN).distances(&Context::new()).unwrap();
        prop_assert_eq!(&found.cells(), &expected);
        // Each search leaves too many cells for the next to clear one by one, or just a few.
        for goal in [grid.bottom_right() + Point::LEFT, Point::new(3, 2), Point::new(200, 9)] {
            let path = ways.path(Point::ORIGIN, goal).unwrap();
            prop_assert_eq!(Some(path[1..].iter().map(|&at| grid[at]).sum()), expected[goal]);
            prop_assert_eq!(ways.flood(goal).len(), 260 * 260);
        }
        prop_assert_eq!(ways.distances(Point::ORIGIN), expected);
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { grid, state_count, costs, is_acyclic, starts, goals } = self;
        write!(out, "{grid}{:?}", (state_count, costs, is_acyclic, starts, goals))
    }
}

#[test]
fn states_without_end_run_out_of_budget_or_memory() {
    let grid = Grid::filled(2, 2, ()).unwrap();
    let states = grid.states(|at, mut history: String, moves| {
        history.push('x');
        moves.to(at, history, 1);
    });
    let search = states.from(Point::ORIGIN, String::new()).to(Point::RIGHT);
    let (poor, cramped) = (Context::new().with_budget(Some(50)), Context::new().with_memory(1));
    assert_eq!(search.cost(&poor), Err(Error::Budget { steps: 50 }));
    assert_eq!(search.reach(&poor).err(), Some(Error::Budget { steps: 50 }));
    assert_eq!(search.cost(&cramped), Err(Error::Memory { mebibytes: 1 }));
    assert_eq!(search.reach(&cramped).err(), Some(Error::Memory { mebibytes: 1 }));
    let advice = search.cost(&cramped).unwrap_err().to_string();
    assert!(advice.contains("endless") && advice.contains("`within`"), "{advice}");
    assert_eq!(search.within(40).cost(&poor), Ok(None));
}

#[test]
fn an_exact_estimate_leads_straight_to_a_distant_goal() {
    let (grid, start, goal) =
        (Grid::filled(1000, 50, ()).unwrap(), Point::new(0, 25), Point::new(999, 25));
    let ways = grid.ways(|_| true);
    let aimed = ways.from(start).to(goal).with_estimate(|at, ()| at.manhattan(goal));
    assert_eq!(aimed.cost(&Context::new().with_budget(Some(1000))), Ok(Some(999)));

    // Every cell of the grid is on a best path between its corners.
    let corner = grid.bottom_right();
    let aimed = ways.from(Point::ORIGIN).to(corner).with_estimate(|at, ()| at.manhattan(corner));
    assert_eq!(aimed.cost(&Context::new().with_budget(Some(2000))), Ok(Some(1048)));
}

#[test]
fn an_estimate_that_is_not_consistent_wastes_little() {
    let grid = random_grid(200, 200, 1, 9).map(|&kind| u64::from(kind) + 1);
    let (ways, goal) = (grid.ways(|step| step.to), grid.bottom_right());
    let back = grid.ways(|step| step.from).distances(goal);
    let remaining = |at: Point, ()| match at.x + at.y {
        0..10 => back[at].unwrap() as u64,
        _ => at.manhattan(goal),
    };
    let search = ways.from(Point::ORIGIN).to(goal).with_estimate(remaining);
    let cost = search.cost(&Context::new().with_budget(Some(20 * 200 * 200)));
    assert_eq!(cost, Ok(Some(textbook_search(&grid)[goal].0)));
}

#[test]
fn moves_that_keep_improving_stay_near_the_memory_limit() {
    let row = Grid::filled(100_000, 1, ()).unwrap();
    let states = row.states(|at, (), moves| {
        let far = if at.x < 128 { 1000..100_000 } else { 0..0 };
        far.for_each(|x| moves.to(Point::new(x, 0), (), 200 - at.x));
    });
    let heap = allocation_counter::measure(|| {
        let search = states.from(row.points().take(128), ());
        assert!(matches!(
            search.distances(&Context::new().with_memory(4)),
            Err(Error::Memory { .. })
        ));
    });
    assert!(heap.bytes_max < 12 << 20, "{}", heap.bytes_max);
}

#[test]
fn a_cost_out_of_range_is_an_error() {
    let (grid, context) = (Grid::filled(4, 1, ()).unwrap(), Context::new());
    let cost = |each: i128| {
        let states = grid.states(|at, (), moves| moves.to(at + Point::RIGHT, (), each));
        states.from(Point::ORIGIN, ()).to(grid.bottom_right()).cost(&context)
    };
    assert_eq!(cost(1 << 60), Ok(Some(3 << 60)));
    let too_costly = [1 << 62, 1 << 63, u64::MAX.into()].map(cost);
    assert!(too_costly.iter().all(|cost| matches!(cost, Err(Error::Limit { .. }))));
    assert!([-1, 1 << 64].map(cost).iter().all(|cost| matches!(cost, Err(Error::Invalid(_)))));
}

#[test]
fn a_cost_past_the_limit_matters_only_in_an_answer() {
    let context = Context::new();
    for toll in [1 << 62, u64::MAX] {
        let grid = Grid::from_vec(3, vec![0, toll, toll, 1, 1, 1]).unwrap();
        let ways = grid.ways(|step| step.to);
        let errand = || ways.from(Point::ORIGIN).to(grid.bottom_right());
        assert_eq!(errand().cost(&context), Ok(Some(3)));
        assert_eq!(errand().best_paths(&context).unwrap().unwrap().count(), Ok(1));
        assert_eq!(errand().distances(&context).unwrap().iter().count(), 4);
        assert_eq!(ways.from(Point::ORIGIN).to(Point::LEFT).cost(&context), Ok(None));
        assert_eq!(
            ways.from(Point::ORIGIN).within(9).distances(&context).unwrap().iter().count(),
            4
        );
        let near = ways.from(Point::ORIGIN).within(1 << 63).distances(&context);
        assert_eq!(near.is_ok(), toll == u64::MAX);
        let everywhere = ways.from(Point::ORIGIN).distances(&context);
        assert!(matches!(everywhere, Err(Error::Limit { .. })));
    }
}

#[test]
fn reach_ignores_every_cost() {
    let grid = Grid::filled(4, 1, ()).unwrap();
    for cost in [-1_i128, 1 << 63, 1 << 64] {
        let states = grid.states(|at, (), moves| moves.to(at + Point::RIGHT, (), cost));
        let reach = states.from(Point::ORIGIN, ()).reach(&Context::new());
        assert_eq!(reach.map(|reach| reach.cells().len()), Ok(4));
    }
}

#[test]
fn a_long_path_counts_towards_the_memory_limit() {
    // The labels take 0.8 MiB, the path 1.5, its subgraph 1.1, and counting paths 8.4.
    let corridor = Grid::filled(100_000, 1, ()).unwrap();
    let ways = corridor.ways(|_| true);
    let search = ways.from(Point::ORIGIN).to(corridor.bottom_right());
    let within = |mebibytes| Context::new().with_memory(mebibytes);
    let count = |limit| search.best_paths(&within(limit)).map(|best| best.unwrap().count());
    assert_eq!(search.cost(&within(1)), Ok(Some(99_999)));
    assert_eq!(search.path(&within(2)).err(), Some(Error::Memory { mebibytes: 2 }));
    assert_eq!(count(3), Err(Error::Memory { mebibytes: 3 }));
    assert_eq!(count(4), Ok(Err(Error::Memory { mebibytes: 4 })));
    assert_eq!(count(11), Ok(Ok(1)));
}

#[test]
fn a_goal_that_improves_while_it_is_being_reached_counts_once() {
    let grid = Grid::from_vec(3, vec![0_u32, 300, 1, 2, 300, 1]).unwrap();
    let ways = grid.ways(|step| step.to);
    let best = ways.from(Point::ORIGIN).to(grid.bottom_right()).best_paths(&Context::new());
    assert_eq!(best.unwrap().map(|best| (best.cost(), best.count())), Some((302, Ok(1))));
}

/// The cost and the number of the best paths from the corner to each cell, by Dijkstra's algorithm as a
/// textbook has it. Entering a cell costs its value, which is never 0.
fn textbook_search(grid: &Grid<u64>) -> Grid<(u64, u128)> {
    let mut best = grid.map(|_| (u64::MAX, 0_u128));
    best[Point::ORIGIN] = (0, 1);
    let mut heap = BinaryHeap::from([Reverse((0, Point::ORIGIN))]);
    while let Some(Reverse((cost, at))) = heap.pop() {
        for next in at.neighbours().into_iter().filter(|&next| grid.contains(next)) {
            if cost == best[at].0 && cost + grid[next] < best[next].0 {
                best[next] = (cost + grid[next], best[at].1);
                heap.push(Reverse((best[next].0, next)));
            } else if cost == best[at].0 && cost + grid[next] == best[next].0 {
                best[next].1 = best[next].1.saturating_add(best[at].1);
            }
        }
    }
    best
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Small costs keep a bucket for each, and larger ones widen the buckets, once or several times.
    /// On a large grid, wide buckets waste so much work that the queue becomes a heap.
    #[test]
    fn counts_of_best_paths_agree_with_a_textbook_search(
        (width, height) in prop_oneof![9 => (1..7_usize, 1..7_usize), 1 => (30..60_usize, 30..60_usize)],
        seed: u64,
        costs in prop::collection::vec(
            prop::sample::select(vec![1, 2, 3, 97, 255, 256, 300, 1001, 70_000, 1 << 32, 1 << 50]),
            2..9,
        ),
    ) {
        let grid = random_grid(width, height, seed, costs.len() as u8).map(|&kind| costs[kind as usize]);
        let (ways, goal) = (grid.ways(|step| step.to), grid.bottom_right());
        let search = || ways.from(Point::ORIGIN).to(goal);
        for search in [search(), search().with_estimate(|at, ()| at.manhattan(goal))] {
            let best = search.best_paths(&Context::new()).unwrap().unwrap();
            prop_assert_eq!((best.cost(), best.count().unwrap()), textbook_search(&grid)[goal]);
        }
    }
}

#[test]
fn counts_of_paths_do_not_wrap() {
    let context = Context::new();
    let counts = |doublings: usize| {
        let grid = Grid::filled(doublings + 1, 2, ()).unwrap();
        let states = grid.states(|at, (), moves| {
            (0..2).for_each(|y| moves.to(Point::new(at.x + 1, y), (), 1));
        });
        let search = states.from(Point::ORIGIN, ()).until(|at, ()| at.x == doublings as i64);
        let best = search.best_paths(&context).unwrap().unwrap();
        [best.count(), search.reach(&context).unwrap().count_paths()]
    };
    assert_eq!(counts(127), [Ok(1 << 127), Ok(1 << 127)]);
    assert!(counts(128).iter().all(|count| matches!(count, Err(Error::Limit { .. }))));
}

#[test]
fn a_question_that_needs_a_goal_says_so() {
    let grid = Grid::filled(1, 1, ()).unwrap();
    let (ways, context) = (grid.ways(|_| true), Context::new());
    let search = ways.from(Point::ORIGIN);
    assert!(search.cost(&context).unwrap_err().to_string().contains("no goal"));
    assert!(
        search.reach(&context).unwrap().count_paths().unwrap_err().to_string().contains("no goal")
    );
}
