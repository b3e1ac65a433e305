//! The public calls of the state searches: the moves, the starts and goals, and the questions.

use std::rc::Rc;

use super::best_paths::{BestPaths, BestSubgraph};
use super::distances::Distances;
use super::found::Found;
use super::limits::{COST_LIMIT, MOVES_PER_NODE, NODE_WORK, REACH_BYTES, cost_past_limit, no_goal};
use super::moves::{self, Moves};
use super::numbering::{Numbering, State};
use super::reach::Reachable;
use super::target::Target;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::{Extent, Grid};
use crate::run::Context;
use crate::search::cells::{Adjacency, Cost, Step, Ways};
use crate::search::engine::{Dijkstra, Keep, PathTree, Verdict, expand_cells};
use crate::search::places::{CellSet, Places, offsets};

/// Expands one batch of nodes by a puzzle's rule, whose type it hides.
type Expand<'a, S> = Rc<dyn Fn(&mut Numbering<S>, &mut PathTree, &Target<S>) + 'a>;

impl<T> Grid<T> {
    /// The moves between states, each of which is a cell of this grid and something more: a
    /// heading, a count of steps, a set of keys. That may be any `Clone + Eq + Hash` type.
    ///
    /// `rule(point, state, moves)` calls [`moves.to`](Moves::to) for each move that is allowed. It
    /// is asked only about states that can be reached, but perhaps more than once. Nothing is
    /// searched until [`from`](States::from) gives the starts, and a question is asked.
    ///
    /// ```
    /// use grid_core::{Context, Point, text};
    ///
    /// // The door `D` opens only for someone who has been to the key `k`.
    /// let hall = text::bytes("k.S.D.E")?;
    /// let walks = hall.states(|at, has_key: bool, moves| {
    ///     for next in at.neighbours() {
    ///         match hall.get(next) {
    ///             Some(b'D') if !has_key => {}
    ///             tile => moves.to(next, has_key || tile == Some(&b'k'), 1),
    ///         }
    ///     }
    /// });
    /// let escape = walks.from(hall.find(b'S'), false).to(hall.find(b'E'));
    /// assert_eq!(escape.cost(&Context::new())?, Some(8));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "BFS", alias = "Dijkstra", alias = "A*", alias = "astar", alias = "search")]
    pub fn states<'a, S: State>(
        &self,
        rule: impl Fn(Point, S, &mut Moves<S>) + 'a,
    ) -> States<'a, S> {
        States::new(Extent::of(self), move |numbering, tree, target| {
            moves::expand(&rule, numbering, tree, target)
        })
    }
}

impl<T: Copy, R: Fn(Step<T>) -> C, C: Cost, M: Adjacency> Ways<'_, T, R, M> {
    /// A [`StateSearch`] from `starts` whose state is just the cell. It answers what these ways cannot:
    /// all best paths, the number of paths, and what each of many starts reaches.
    ///
    /// ```
    /// # use grid_core::{Context, Point, text};
    /// let town = text::chars("...\n...")?;
    /// let streets = town.ways(|step| step.to == '.');
    /// let errand = streets.from(Point::ORIGIN).to(town.bottom_right());
    /// assert_eq!(errand.best_paths(&Context::new())?.unwrap().count()?, 3);
    /// # anyhow::Ok(())
    /// ```
    pub fn from<'a>(&self, starts: impl Places) -> StateSearch<'a, ()>
    where
        Self: 'a,
    {
        let (ways, extent) = (self.shared(), Extent::of(self.grid));
        let states = States::new(extent, move |_, tree, target| {
            expand_cells::<_, true>(ways.graph(), tree, |cell, _| {
                Verdict::goal_if(target.is_goal(cell, extent, &()))
            })
        });
        StateSearch { counts_steps: C::COUNTS_STEPS, ..states.from(starts, ()) }
    }
}

/// The moves between a puzzle's states, from [`Grid::states`]. They serve any number of searches.
#[must_use = "nothing is searched until a question is asked"]
pub struct States<'a, S> {
    extent: Extent,
    expand: Expand<'a, S>,
}

impl<'a, S: State> States<'a, S> {
    pub(super) fn new(
        extent: Extent,
        expand: impl Fn(&mut Numbering<S>, &mut PathTree, &Target<S>) + 'a,
    ) -> Self {
        Self { extent, expand: Rc::new(expand) }
    }

    /// A search that starts in `state` at one point or many. Points outside the grid reach nothing.
    pub fn from(&self, starts: impl Places, state: S) -> StateSearch<'a, S> {
        self.from_each(starts.into_points().map(|point| (point, state.clone())))
    }

    /// A search from starts that each have a state of their own.
    pub fn from_each(&self, starts: impl IntoIterator<Item = (Point, S)>) -> StateSearch<'a, S> {
        let (expand, starts) = (Rc::clone(&self.expand), starts.into_iter().collect());
        let target = Target { cells: None, test: None, hash: None, limit: None, estimate: None };
        StateSearch { extent: self.extent, expand, starts, target, counts_steps: false }
    }
}

/// A search from given starts. Say where its paths end, and then ask one of its questions.
///
/// A start costs nothing, and a path ends at the first goal that it meets. No path to a goal is an
/// ordinary result, `None`. The core picks a breadth-first search, a bucket queue or a heap by the
/// costs that it meets.
///
/// Each question is a new search. It fails if its answer costs more than 2^62, past the context's
/// budget, in which a step is a state whose moves are listed, or past its memory limit. So states
/// without end get an error, unless a goal or [`within`](Self::within) ends the search.
///
/// ```
/// use grid_core::{Context, Heading, Point, text};
///
/// // A cart pays 1 for a step and 5 for a quarter turn.
/// let yard = text::bytes("...\n.#.\n...")?;
/// let drives = yard.states(|at, heading: Heading, moves| {
///     moves.to(at, heading.turn_left(), 5);
///     moves.to(at, heading.turn_right(), 5);
///     if yard.get(at + heading) == Some(&b'.') {
///         moves.to(at + heading, heading, 1);
///     }
/// });
/// let (context, corner) = (Context::new(), yard.bottom_right());
///
/// let either_way = Heading::ALL.map(|heading| (Point::ORIGIN, heading));
/// let best = drives.from_each(either_way).to(corner).best_paths(&context)?.unwrap();
/// assert_eq!((best.cost(), best.count()?, best.cells().count()), (9, 2, 8));
///
/// let start = || drives.from(Point::ORIGIN, Heading::East);
/// let parked = start().to_state(corner, Heading::North);
/// assert_eq!(parked.cost(&context)?, Some(19));
///
/// let aimed = start().to(corner).with_estimate(|at, _| at.manhattan(corner));
/// assert_eq!(aimed.path(&context)?.unwrap()[3], (Point::new(2, 0), Heading::South));
///
/// let near = start().within(6).distances(&context)?;
/// assert_eq!(near.cells().values().flatten().count(), 4);
/// # anyhow::Ok(())
/// ```
#[must_use = "nothing is searched until a question is asked"]
pub struct StateSearch<'a, S> {
    extent: Extent,
    expand: Expand<'a, S>,
    starts: Vec<(Point, S)>,
    pub(super) target: Target<'a, S>,
    /// Whether the state is just the cell, and every move is known to cost 1.
    counts_steps: bool,
}

type Numbered<S> = (BestPaths<S>, Numbering<S>);

impl<'a, S: State> StateSearch<'a, S> {
    /// Has paths end at one point or many, in any state. It replaces any earlier points.
    pub fn to(mut self, goals: impl Places) -> Self {
        self.target.cells = Some(CellSet::new(&offsets(self.extent, goals)));
        self
    }

    /// Has paths end where `is_goal(point, state)` holds. With [`to`](Self::to), both must hold.
    pub fn until(mut self, is_goal: impl Fn(Point, S) -> bool + 'a) -> Self {
        self.target.test = Some(Box::new(move |at, state| is_goal(at, state.clone())));
        self
    }

    /// Has paths end at one point or many, but only in `state`.
    pub fn to_state(mut self, goals: impl Places, state: S) -> Self
    where
        S: 'a,
    {
        self.target.test = Some(Box::new(move |_, other| *other == state));
        self.to(goals)
    }

    /// Aims at the goal (A*). `estimate(point, state)` must never exceed the cost that remains.
    #[doc(alias = "A*", alias = "astar", alias = "heuristic")]
    pub fn with_estimate(mut self, estimate: impl Fn(Point, S) -> u64 + 'a) -> Self {
        self.target.estimate = Some(Box::new(move |at, state| estimate(at, state.clone())));
        self
    }

    /// Leaves out every path that costs more than `limit`.
    pub fn within(mut self, limit: u64) -> Self {
        self.target.limit = Some(limit);
        self
    }

    /// The least cost from a start to a goal.
    #[doc(alias = "distance")]
    pub fn cost(&self, context: &Context) -> Result<Option<u64>, Error> {
        Ok(self.to_goal(Keep::Cost, context)?.map(|(cost, _)| cost))
    }

    /// The cells and states of one cheapest path, with its start and its goal.
    #[doc(alias = "shortest_path")]
    pub fn path(&self, context: &Context) -> Result<Option<Vec<(Point, S)>>, Error> {
        self.to_goal(Keep::OneBest, context)?.map(|(_, found)| found.path(context)).transpose()
    }

    /// All the cheapest paths: their cost, their cells and their number.
    #[doc(alias = "astar_bag", alias = "all shortest paths")]
    pub fn best_paths(&self, context: &Context) -> Result<Option<BestPaths<S>>, Error> {
        Ok(self.best_nodes(context)?.map(|(mut best, numbering)| {
            numbering.replace_by_cells(&mut best.subgraph.nodes);
            best
        }))
    }

    /// The least cost of everything that can be reached. If there are goals, that is only as far
    /// as the cost of the cheapest.
    #[doc(alias = "dijkstra_all")]
    pub fn distances(&self, context: &Context) -> Result<Distances<S>, Error> {
        let Found { numbering, tree, .. } = self.run(Keep::AllCosts, context)?;
        if tree.any_above(COST_LIMIT) {
            return Err(cost_past_limit());
        }
        Ok(Distances { numbering, tree })
    }

    /// Explores everything that the starts can reach, whatever it costs, to count cells or paths.
    /// It fails after [`within`](Self::within), which it cannot obey.
    ///
    /// ```
    /// # use grid_core::{Context, Heading, Point, text};
    /// // A ball falls through the pins, and goes left or right at each.
    /// let board = text::bytes("..S..\n..^..\n.^.^.\n.....")?;
    /// let falls = board.states(|at, (), moves| match board.get(at + Point::DOWN) {
    ///     Some(b'^') => {
    ///         moves.to(at + Point::DOWN_LEFT, (), 1);
    ///         moves.to(at + Point::DOWN_RIGHT, (), 1);
    ///     }
    ///     _ => moves.to(at + Point::DOWN, (), 1),
    /// });
    /// let context = Context::new();
    /// let one_ball = falls.from(board.find(b'S'), ()).until(|at, ()| at.y == 3).reach(&context)?;
    /// assert_eq!((one_ball.count_paths()?, one_ball.cells().count()), (4, 9));
    ///
    /// let top_row = board.points().filter(|at| at.y == 0);
    /// let slots = falls.from(top_row, ()).reach(&context)?.cells_per_start(|at| at.y == 3, &context)?;
    /// assert_eq!(slots, [1, 2, 3, 2, 1]);
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "count_paths", alias = "flood fill", alias = "bfs_reach")]
    pub fn reach(&self, context: &Context) -> Result<Reachable, Error> {
        let (mut reach, numbering) = self.explore(context)?;
        numbering.replace_by_cells(&mut reach.cells);
        Ok(reach)
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.target.has_goals()
    }

    /// [`best_paths`](Self::best_paths), with nodes still in place of its cells.
    pub(super) fn best_nodes(&self, context: &Context) -> Result<Option<Numbered<S>>, Error> {
        let Some((cost, mut found)) = self.to_goal(Keep::AllBest, context)? else {
            return Ok(None);
        };
        let path = found.path(context)?;
        let subgraph = BestSubgraph::new(&mut found, size_of_val(&path[..]), context)?;
        Ok(Some((BestPaths { cost, path, extent: self.extent, subgraph }, found.numbering)))
    }

    /// [`reach`](Self::reach), with nodes still in place of its cells.
    pub(super) fn explore(&self, context: &Context) -> Result<(Reachable, Numbering<S>), Error> {
        if self.target.limit.is_some() {
            let advice = "`reach` ignores costs: after `within`, use `distances`";
            return Err(Error::Invalid(advice.into()));
        }
        let found = self.run(Keep::All, context)?;
        let (nodes, joins) = (found.tree.trail.listed, found.starts.len() + found.tree.ties.len());
        context.check_memory(found.bytes() + REACH_BYTES.0 * nodes + REACH_BYTES.1 * joins)?;
        let reach = Reachable::new(found.tree, &found.starts, self.has_goals(), self.extent);
        Ok((reach, found.numbering))
    }

    /// The search and the cost of its cheapest goal, if it reaches any.
    fn to_goal(&self, keep: Keep, context: &Context) -> Result<Option<(u64, Found<S>)>, Error> {
        if !self.has_goals() {
            return Err(no_goal());
        }
        let found = self.run(keep, context)?;
        match found.tree.best {
            Some(cost) if cost > COST_LIMIT.into() => Err(cost_past_limit()),
            best => Ok(best.map(|cost| (cost as u64, found))),
        }
    }

    /// Runs the engine within the limits.
    fn run(&self, keep: Keep, context: &Context) -> Result<Found<S>, Error> {
        let (mut dijkstra, mut meter) = (Dijkstra::default(), context.meter(NODE_WORK));
        // An estimate would leave out states that lead away from the goal, which these two want.
        let aims = !matches!(keep, Keep::AllCosts | Keep::All);
        let estimate = self.target.estimate.as_ref().filter(|_| aims);
        let counts_steps = self.counts_steps && estimate.is_none();
        let mut found = Found::new(self.extent, &self.starts, keep, counts_steps, context)?;
        found.tree.end_at(self.target.limit.map_or(u128::MAX, |limit| u128::from(limit) + 1));
        let mut charged = 0;
        loop {
            let Found { numbering, tree, .. } = &mut found;
            let remaining = estimate.map(|estimate| {
                |node| {
                    let (cell, state) = numbering.resolve(node);
                    estimate(self.extent.point(cell), state)
                }
            });
            dijkstra.must_be_exact = !numbering.is_flat();
            let goes_on = dijkstra.next_batch(tree, remaining.as_ref().map(|it| it as _));
            if goes_on {
                (self.expand)(numbering, tree, &self.target);
            }
            if let Some(fault) = tree.fault {
                return Err(Error::Invalid(fault.into()));
            }
            let work = tree.expanded.max(tree.moves / MOVES_PER_NODE);
            // Batches may be tiny, so the limits are checked only after several.
            if work >= charged + 16 || !goes_on {
                context.check_memory(found.bytes().saturating_add(dijkstra.bytes()))?;
                meter.spend(NODE_WORK * (work - std::mem::replace(&mut charged, work)) as u64)?;
            }
            if !goes_on {
                return Ok(found);
            }
        }
    }
}

crate::debug::summarise!([S] States<'_, S>);
crate::debug::summarise!([S] StateSearch<'_, S>);
