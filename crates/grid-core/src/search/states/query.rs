//! The public calls of the state searches: the moves, the starts and goals, and the questions.

use std::rc::Rc;

use super::batch::{Batch, CellPath, MoveRule};
use super::best_paths::{BestPaths, BestSubgraph};
use super::dijkstra::{self, PathTree};
use super::distances::Distances;
use super::expansion::Expansion;
use super::graph::{NODE_WORK, cost_past_limit, no_goal};
use super::labels::{COST_LIMIT, Keep, Labels, Move};
use super::moves::Moves;
use super::numbering::{Numbering, State};
use super::reach::Reachable;
use super::target::Target;
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::{Extent, Grid};
use crate::run::Context;
use crate::search::cells::{Adjacency, CellGraph, Cost, Step, Ways};
use crate::search::places::{CellSet, Places, offsets};

/// The most that a search over cells holds for each.
const CELL_SEARCH_BYTES: usize = 48;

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
        States { extent: Extent::of(self), rule: Rc::new(StateRule(rule)) }
    }
}

/// A puzzle's closure as a [`MoveRule`].
struct StateRule<R>(R);

impl<S: State, R: Fn(Point, S, &mut Moves<S>)> MoveRule<S> for StateRule<R> {
    fn fill(&self, batch: Batch<S>, list: &mut [Move<S>]) -> Option<usize> {
        batch.fill(
            list,
            #[inline(always)]
            |point, state, moves| self.0(point, state, moves),
        )
    }
}

impl<T: Copy, R: Fn(Step<T>) -> C, C: Cost, M: Adjacency> MoveRule<()> for Ways<'_, T, R, M> {
    fn fill(&self, batch: Batch<()>, list: &mut [Move<()>]) -> Option<usize> {
        let graph = self.graph();
        batch.fill(
            list,
            #[inline(always)]
            |point, (), moves| {
                graph.steps_from_point(
                    moves.extent.cell(point.x as u32, point.y as u32) as usize,
                    point,
                    #[inline(always)]
                    |_, step| {
                        let cost = graph.cost(step);
                        moves.offer(step.to_point, (), cost.unwrap_or(0), cost.is_some());
                    },
                );
            },
        )
    }

    fn search_cells(
        &self,
        starts: &[(Point, ())],
        target: &Target<()>,
        wants_path: bool,
    ) -> Option<(CellPath, u64)> {
        // Other moves may be any number for each cell, and would have to be counted.
        if !M::ARE_SIDEWAYS {
            return None;
        }
        let (starts, extent) = (self.offsets(starts.iter().map(|it| it.0)), Extent::of(self.grid));
        let (limit, mut settled) = (target.limit.map_or(u128::MAX, u128::from), 0);
        let mut stop = |cell, total| {
            settled += 1;
            total > limit || target.is_goal(cell as u32, extent, &())
        };
        let found = match wants_path {
            true => self.path_to(&starts, stop),
            false => self.search(&starts, &mut stop).map(|(_, total)| (total, Vec::new())),
        };
        Some((found.filter(|&(total, _)| total <= limit), settled))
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
        States { extent: Extent::of(self.grid), rule: Rc::new(self.shared()) }.from(starts, ())
    }
}

/// The moves between a puzzle's states, from [`Grid::states`]. They serve any number of searches.
#[must_use = "nothing is searched until a question is asked"]
pub struct States<'a, S> {
    pub(super) extent: Extent,
    pub(super) rule: Rc<dyn MoveRule<S> + 'a>,
}

impl<'a, S: State> States<'a, S> {
    /// A search that starts in `state` at one point or many. Points outside the grid reach nothing.
    pub fn from(&self, starts: impl Places, state: S) -> StateSearch<'a, S> {
        self.from_each(starts.into_points().map(|point| (point, state.clone())))
    }

    /// A search from starts that each have a state of their own.
    pub fn from_each(&self, starts: impl IntoIterator<Item = (Point, S)>) -> StateSearch<'a, S> {
        let (rule, starts) = (Rc::clone(&self.rule), starts.into_iter().collect());
        let target = Target { cells: None, test: None, limit: None, estimate: None };
        StateSearch { extent: self.extent, rule, starts, target }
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
    rule: Rc<dyn MoveRule<S> + 'a>,
    pub(super) starts: Vec<(Point, S)>,
    pub(super) target: Target<'a, S>,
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
        match self.search_cells(false, context)? {
            Some(found) => Ok(found.map(|(cost, _)| cost as u64)),
            None => Ok(self.to_goal(Keep::OneBest, context)?.0.best),
        }
    }

    /// The cells and states of one cheapest path, with its start and its goal.
    #[doc(alias = "shortest_path")]
    pub fn path(&self, context: &Context) -> Result<Option<Vec<(Point, S)>>, Error> {
        if let Some(found) = self.search_cells(true, context)? {
            let with_state = |at| (at, self.starts[0].1.clone());
            return Ok(found.map(|(_, cells)| cells.into_iter().map(with_state).collect()));
        }
        let (tree, graph) = self.to_goal(Keep::OneBest, context)?;
        tree.best.map(|_| graph.path(&tree)).transpose()
    }

    /// All the cheapest paths: their cost, their cells and their number.
    #[doc(alias = "astar_bag", alias = "all shortest paths")]
    pub fn best_paths(&self, context: &Context) -> Result<Option<BestPaths<S>>, Error> {
        Ok(self.best_nodes(context)?.map(|(mut best, numbering)| {
            best.subgraph.nodes.iter_mut().for_each(|node| *node = numbering.resolve(*node).0);
            best
        }))
    }

    /// The least cost of everything that can be reached. If there are goals, that is only as far
    /// as the cost of the cheapest.
    #[doc(alias = "dijkstra_all")]
    pub fn distances(&self, context: &Context) -> Result<Distances<S>, Error> {
        // An estimate would leave out states that are cheap but lead away from the goal.
        let mut graph = self.graph(context);
        graph.estimate = None;
        let keep = if self.target.has_goals() { Keep::AllBest } else { Keep::OneBest };
        let tree = self.run(&mut graph, keep)?;
        let limit = tree.best.or(self.target.limit).unwrap_or(u64::MAX).min(u64::MAX - 1);
        if limit > COST_LIMIT && tree.labels.any_too_costly() {
            return Err(cost_past_limit());
        }
        Ok(Distances { numbering: graph.numbering, labels: tree.labels, limit })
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
        let mut graph = self.graph_without_costs(context)?;
        let starts = graph.nodes(&self.starts)?;
        Ok(Reachable::new(graph.explore(&starts)?, self.extent, &starts, self.has_goals()))
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.target.has_goals()
    }

    /// [`best_paths`](Self::best_paths), with nodes still in place of its cells.
    pub(super) fn best_nodes(&self, context: &Context) -> Result<Option<Numbered<S>>, Error> {
        let (tree, graph) = self.to_goal(Keep::AllBest, context)?;
        let Some(cost) = tree.best else { return Ok(None) };
        let path = graph.path(&tree)?;
        let subgraph = BestSubgraph::new(tree, &graph, size_of_val(&path[..]))?;
        Ok(Some((BestPaths { cost, path, extent: self.extent, subgraph }, graph.numbering)))
    }

    /// The result of a search over cells, if that can stand in. It cannot stop for a limit, so it
    /// serves only where none could end it, and is charged afterwards.
    fn search_cells(&self, wants_path: bool, context: &Context) -> Result<Option<CellPath>, Error> {
        let cells = self.extent.cell_count();
        if cells == 1 || !self.has_goals() || self.target.estimate.is_some() {
            return Ok(None);
        }
        let mut meter = context.meter(NODE_WORK);
        let fits = meter.can_afford(NODE_WORK * cells as u64)
            && context.check_memory(CELL_SEARCH_BYTES * cells).is_ok();
        let search = || self.rule.search_cells(&self.starts, &self.target, wants_path);
        let Some((found, settled)) = fits.then(search).flatten() else { return Ok(None) };
        meter.spend(NODE_WORK * settled.min(cells as u64))?;
        match found {
            Some((cost, _)) if cost > COST_LIMIT.into() => Err(cost_past_limit()),
            found => Ok(Some(found)),
        }
    }

    pub(super) fn graph_without_costs<'b>(
        &'b self,
        context: &'b Context,
    ) -> Result<Expansion<'b, S>, Error> {
        if self.target.limit.is_some() {
            let advice = "`reach` ignores costs: after `within`, use `distances`";
            return Err(Error::Invalid(advice.into()));
        }
        let mut graph = self.graph(context);
        graph.estimate = None;
        Ok(graph)
    }

    fn graph<'b>(&'b self, context: &'b Context) -> Expansion<'b, S> {
        Expansion::new(self.extent, &*self.rule, &self.target, context)
    }

    pub(super) fn run(&self, graph: &mut Expansion<S>, keep: Keep) -> Result<PathTree, Error> {
        let starts = graph.nodes(&self.starts)?;
        let labels = Labels::new(graph.numbering.node_count(), &starts, keep);
        dijkstra::search(graph, labels, self.target.limit.unwrap_or(u64::MAX), keep)
    }

    fn to_goal<'b>(
        &'b self,
        keep: Keep,
        context: &'b Context,
    ) -> Result<(PathTree, Expansion<'b, S>), Error> {
        if !self.target.has_goals() {
            return Err(no_goal());
        }
        let mut graph = self.graph(context);
        let tree = self.run(&mut graph, keep)?;
        if tree.best > Some(COST_LIMIT) { Err(cost_past_limit()) } else { Ok((tree, graph)) }
    }
}

crate::debug::summarise!([S] States<'_, S>);
crate::debug::summarise!([S] StateSearch<'_, S>);
