//! The public calls of a search without a grid. It is a search on a grid of one cell, whose point
//! these calls keep out of sight.

use std::cell::RefCell;

use super::best_paths::BestSubgraph;
use super::distances::Distances;
use super::index_set::hash;
use super::numbering::State;
use super::query::{StateSearch, States};
use super::reach::Reachable;
use super::successors::{self, Successors};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;

/// The moves between states of any `Clone + Eq + Hash` type, such as points on an endless plane.
///
/// `rule(&state, moves)` calls [`moves.to`](Successors::to) for each move, and may be asked about a
/// state more than once. It may change what it captures, such as a table that it fills as it goes.
/// The questions, the limits and the choice of algorithm are those of a [`StateSearch`].
///
/// ```
/// use grid_core::{Context, search};
///
/// // A number may be doubled for 1, or made one smaller for 2.
/// let sums = search::states(|&number: &u32, moves| {
///     moves.to(2 * number, 1);
///     moves.to(number.saturating_sub(1), 2);
/// });
/// let (search, context) = (sums.from(3).to(10), Context::new());
/// assert_eq!(search.cost(&context)?, Some(4));
/// assert_eq!(search.path(&context)?, Some(vec![3, 6, 5, 10]));
/// assert_eq!(sums.from(3).within(2).distances(&context)?.iter().count(), 4);
/// # anyhow::Ok(())
/// ```
#[doc(alias = "BFS", alias = "Dijkstra", alias = "A*", alias = "astar")]
pub fn states<'a, S: State>(rule: impl FnMut(&S, &mut Successors<S>) + 'a) -> StateSpace<'a, S> {
    let rule = RefCell::new(rule);
    StateSpace(States::new(Extent::new(1, 1), move |numbering, tree, target| {
        match rule.try_borrow_mut() {
            Ok(mut rule) => successors::expand(&mut *rule, numbering, tree, target),
            Err(_) => tree.fault = Some("a goal's test needs moves of its own to search"),
        }
    }))
}

/// The moves from [`states`]. They serve any number of searches.
#[derive(Debug)]
#[must_use = "nothing is searched until a question is asked"]
pub struct StateSpace<'a, S>(States<'a, S>);

impl<'a, S: State> StateSpace<'a, S> {
    /// A search from one state.
    pub fn from(&self, start: S) -> SpaceSearch<'a, S> {
        self.from_each([start])
    }

    /// A search from several states at once.
    pub fn from_each(&self, starts: impl IntoIterator<Item = S>) -> SpaceSearch<'a, S> {
        SpaceSearch(self.0.from_each(starts.into_iter().map(|start| (Point::ORIGIN, start))))
    }
}

/// A search without a grid. Each call is like that of its name on a [`StateSearch`].
#[derive(Debug)]
#[must_use = "nothing is searched until a question is asked"]
pub struct SpaceSearch<'a, S>(StateSearch<'a, S>);

impl<'a, S: State + 'a> SpaceSearch<'a, S> {
    /// Has paths end at `goal`. It replaces any earlier goal.
    pub fn to(mut self, goal: S) -> Self {
        self.0.target.hash = Some(hash(&goal));
        self.0.target.test = Some(Box::new(move |_, state| *state == goal));
        self
    }

    /// Has paths end where `is_goal(state)` holds. It replaces any earlier goal. The test runs while
    /// the rule does, so a search of the same moves fails inside it.
    pub fn until(mut self, is_goal: impl Fn(&S) -> bool + 'a) -> Self {
        self.0.target.hash = None;
        self.0.target.test = Some(Box::new(move |_, state| is_goal(state)));
        self
    }

    /// Aims at the goal (A*). `estimate(state)` must never exceed the cost that remains.
    pub fn with_estimate(mut self, estimate: impl Fn(&S) -> u64 + 'a) -> Self {
        self.0.target.estimate = Some(Box::new(move |_, state| estimate(state)));
        self
    }

    /// Leaves out every path that costs more than `limit`.
    pub fn within(self, limit: u64) -> Self {
        Self(self.0.within(limit))
    }

    /// The least cost from a start to a goal.
    pub fn cost(&self, context: &Context) -> Result<Option<u64>, Error> {
        self.0.cost(context)
    }

    /// The states of one cheapest path, with its start and its goal.
    pub fn path(&self, context: &Context) -> Result<Option<Vec<S>>, Error> {
        Ok(self.0.path(context)?.map(without_points))
    }

    /// All the cheapest paths: their cost, their states and their number.
    pub fn best_paths(&self, context: &Context) -> Result<Option<SpacePaths<S>>, Error> {
        Ok(self.0.best_nodes(context)?.map(|(best, numbering)| {
            let states = best.subgraph.nodes.iter().map(|&node| numbering.resolve(node).1.clone());
            let (states, path) = (states.collect(), without_points(best.path));
            SpacePaths { cost: best.cost, path, states, subgraph: best.subgraph }
        }))
    }

    /// The least cost of every state that can be reached, as far as the cheapest goal.
    pub fn distances(&self, context: &Context) -> Result<SpaceDistances<S>, Error> {
        self.0.distances(context).map(SpaceDistances)
    }

    /// Explores everything that the starts can reach, whatever it costs, to count states or paths.
    pub fn reach(&self, context: &Context) -> Result<SpaceReach<S>, Error> {
        // Each state counts as a cell of its own, in one row.
        let (mut reach, numbering) = self.0.explore(context)?;
        reach.extent = Extent::new(numbering.node_count().max(1), 1);
        Ok(SpaceReach { states: numbering.layers.values, reach })
    }
}

fn without_points<S>(path: Vec<(Point, S)>) -> Vec<S> {
    path.into_iter().map(|(_, state)| state).collect()
}

/// All the cheapest paths of a [`SpaceSearch`].
#[derive(Clone, Debug)]
pub struct SpacePaths<S> {
    cost: u64,
    path: Vec<S>,
    states: Vec<S>,
    subgraph: BestSubgraph,
}

impl<S> SpacePaths<S> {
    /// What each of the paths costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// One of the paths, with its start and its goal.
    pub fn path(&self) -> &[S] {
        &self.path
    }

    /// Each state on any of the paths, once, in no particular order.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The number of the paths. It fails as [`BestPaths::count`](crate::BestPaths::count) does.
    pub fn count(&self) -> Result<u128, Error> {
        self.subgraph.count_paths(&|_| String::new())
    }
}

/// The least cost of each state of a [`SpaceSearch`].
#[derive(Debug)]
pub struct SpaceDistances<S>(Distances<S>);

impl<S: State> SpaceDistances<S> {
    /// The least cost of `state`, or `None` if that was not reached.
    pub fn get(&self, state: &S) -> Option<u64> {
        self.0.cost(self.0.numbering.find(0, state)?)
    }

    /// Every state that was reached, with its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&S, u64)> {
        self.0.iter().map(|(_, state, cost)| (state, cost))
    }
}

/// What the starts of a [`SpaceSearch`] can reach.
#[derive(Clone, Debug)]
pub struct SpaceReach<S> {
    states: Vec<S>,
    reach: Reachable,
}

impl<S> SpaceReach<S> {
    /// Each state that any start reaches, once.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// For each start in order, how many states it reaches for which `counts` holds, its own too.
    pub fn states_per_start(
        &self,
        counts: impl Fn(&S) -> bool,
        context: &Context,
    ) -> Result<Vec<usize>, Error> {
        self.reach.cells_per_start(|at| counts(&self.states[at.x as usize]), context)
    }

    /// The number of paths from any start to any goal, as [`Reachable::count_paths`] gives it.
    pub fn count_paths(&self) -> Result<u128, Error> {
        self.reach.count_paths_or_name(&|_| String::new())
    }
}
