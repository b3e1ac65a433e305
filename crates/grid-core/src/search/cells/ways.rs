//! The public calls of the cell searches. Each picks an algorithm by the type of the costs.

use std::cell::Cell;
use std::sync::Arc;

use super::cost::{Cost, narrow};
use super::graph::{Adjacency, GridGraph, Sideways};
use super::step::Step;
use super::{bottleneck, diagonals};
use crate::geometry::Point;
use crate::grid::{Extent, Grid};
use crate::search::engine::{CellGraph, PathTree, Verdict, search_cells};
use crate::search::places::{CellSet, Places, offsets};

impl<T: Copy> Grid<T> {
    /// The ways through the grid, by steps up, down, left and right.
    ///
    /// `rule` gives each step's [`Cost`]: whether it is allowed, or a number, or an `Option` of a
    /// number. It may be asked about any step, and more than once. Nothing is searched yet.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let maze = text::chars("S#E\n...")?;
    /// let walks = maze.ways(|step| step.to != '#');
    /// assert_eq!(walks.distance(maze.find('S'), maze.find('E')), Some(4));
    ///
    /// let heights = text::digits("093\n122")?;
    /// let climbs = heights.ways(|step| step.to <= step.from + 1);
    /// assert_eq!(climbs.distance(heights.find(0), heights.find(9)), None);
    ///
    /// let effort = heights.ways(|step| step.to.abs_diff(step.from));
    /// assert_eq!(effort.distance(heights.find(0), heights.find(3)), Some(3));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "BFS", alias = "Dijkstra", alias = "pathfinding", alias = "maze")]
    pub fn ways<C: Cost, R: Fn(Step<T>) -> C>(&self, rule: R) -> Ways<'_, T, R> {
        Ways { grid: self, rule: rule.into(), moves: Sideways.into(), tree: Cell::default() }
    }
}

/// The paths through a grid under a puzzle's rule, from [`Grid::ways`]. Steps that are just allowed
/// or not get a breadth-first search (BFS), and steps with costs get Dijkstra's algorithm.
///
/// Starts and goals are [`Places`]: one point or many. A start is reached at no cost, whatever its
/// cell holds. Where there is no way, the answer is `None`.
///
/// The state of these searches is a cell. Where it is more, such as a heading or the keys that are
/// held, use [`Grid::states`].
///
/// Work and memory are in proportion to the cells. A cell takes a few times as long where totals pass
/// 2^31, and in a grid of many millions, where a search outgrows the processor's caches.
///
/// One `Ways` can answer many questions, and then a flood, or a `distance` or `path` to one
/// goal, takes time only for the cells that it reaches.
///
/// ```
/// # use grid_core::text;
/// let map = text::digits("0123\n1204")?;
/// let trails = map.ways(|step| step.to == step.from + 1);
/// let lengths: Vec<_> = map.positions(0).map(|head| trails.distance(head, map.find(4))).collect();
/// assert_eq!(lengths, [Some(4), None]);
/// # anyhow::Ok(())
/// ```
#[must_use = "nothing is searched until a question is asked"]
pub struct Ways<'a, T, R, M = Sideways> {
    pub(in crate::search) grid: &'a Grid<T>,
    // A search from `from` shares these, so that it can outlive a `Ways` that was never named.
    pub(super) rule: Arc<R>,
    moves: Arc<M>,
    /// The last search's tree, whose memory serves the next.
    tree: Cell<Option<Box<PathTree>>>,
}

impl<'a, T: Copy, R: Fn(Step<T>) -> C, C: Cost, M: Adjacency> Ways<'a, T, R, M> {
    /// Has steps lead from each point to `moves(point)`, in place of its four neighbours: for
    /// diagonals, jumps, portals or joined edges. Points outside the grid are left out.
    ///
    /// ```
    /// # use grid_core::{Grid, Point};
    /// let board = Grid::filled(8, 8, '.')?;
    /// let king = board.ways(|_| true).with_moves(Point::neighbours_8);
    /// assert_eq!(king.distance(Point::ORIGIN, board.bottom_right()), Some(7));
    ///
    /// let around = |from: Point| from.neighbours().map(|to| board.wrap(to));
    /// let torus = board.ways(|_| true).with_moves(around);
    /// assert_eq!(torus.distance(Point::ORIGIN, board.bottom_right()), Some(2));
    /// # anyhow::Ok(())
    /// ```
    pub fn with_moves<N, I>(self, moves: N) -> Ways<'a, T, R, N>
    where
        N: Fn(Point) -> I,
        I: IntoIterator<Item = Point>,
    {
        Ways { grid: self.grid, rule: self.rule, moves: moves.into(), tree: self.tree }
    }

    /// The fewest steps, or the least total cost, from any of the `starts` to any of the `goals`.
    /// It is a `u64`, unless a single [`Cost`] is that wide.
    ///
    /// With costs, a way from one corner of the grid to the opposite one is found by a sweep of its
    /// own. On open ground that is about four times as fast as a way between any other cells.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let tolls = text::digits("191\n111")?;
    /// assert_eq!(tolls.ways(|step| step.to).distance(Point::ORIGIN, Point::new(2, 0)), Some(4));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "BFS", alias = "Dijkstra", alias = "shortest_distance")]
    pub fn distance(&self, starts: impl Places, goals: impl Places) -> Option<C::Total> {
        let (starts, goals) = (self.offsets(starts), self.offsets(goals));
        if !C::COUNTS_STEPS
            && M::ARE_SIDEWAYS
            && let (&[start], &[goal]) = (&*starts, &*goals)
            && let Some(total) = diagonals::between(self.grid, &*self.rule, start, goal)
        {
            return Some(narrow::<C>(total.into()));
        }
        self.search::<false, _>(self.graph(), &starts, until(&goals), |tree| {
            tree.best.map(narrow::<C>)
        })
    }

    /// The goal that is nearest to any of the `starts`, and its [`distance`](Self::distance). Of
    /// several that are as near, it is the first in reading order. Each call clears a flag for the
    /// cells between its goals, so many calls are quicker on [`Grid::ways_through`].
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let tolls = text::digits("012\n300")?;
    /// let goals = [Point::DOWN, Point::new(2, 0)];
    /// assert_eq!(tolls.ways(|step| step.to).nearest(Point::ORIGIN, goals), Some((goals[1], 3)));
    /// # anyhow::Ok(())
    /// ```
    pub fn nearest(&self, starts: impl Places, goals: impl Places) -> Option<(Point, C::Total)> {
        let (goals, mut best) = (CellSet::new(&self.offsets(goals)), (u128::MAX, 0));
        let judge = |cell, total| {
            if goals.contains(cell as usize) {
                best = best.min((total, cell));
            }
            Verdict::goal_if(total > best.0)
        };
        self.search::<false, _>(self.graph(), &self.offsets(starts), judge, |_| ());
        (best.0 < u128::MAX).then(|| (Extent::of(self.grid).point(best.1), narrow::<C>(best.0)))
    }

    /// The cells of a best way from any of the `starts` to any of the `goals`, with both ends.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let maze = text::chars("S#\n.E")?;
    /// let path = maze.ways(|step| step.to != '#').path(maze.find('S'), maze.find('E'));
    /// assert_eq!(path, Some(vec![Point::new(0, 0), Point::new(0, 1), Point::new(1, 1)]));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "shortest_path", alias = "shortest path")]
    pub fn path(&self, starts: impl Places, goals: impl Places) -> Option<Vec<Point>> {
        let (starts, goals) = (self.offsets(starts), self.offsets(goals));
        let extent = Extent::of(self.grid);
        self.search::<true, _>(self.graph(), &starts, until(&goals), |tree| {
            let back = tree.path_back(tree.best.map(|_| tree.goals[0])?);
            let mut path = Vec::from_iter(back.map(|cell| extent.point(cell)));
            path.reverse();
            Some(path)
        })
    }

    /// Each cell's [`distance`](Self::distance) from the nearest of the `starts`.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let forest = text::chars("*...*#.")?;
    /// let minutes = forest.ways(|step| step.to == '.').distances(forest.positions('*'));
    /// assert_eq!(minutes.values().flatten().max(), Some(&2));
    /// assert_eq!(minutes[Point::new(6, 0)], None);
    /// # anyhow::Ok(())
    /// ```
    pub fn distances(&self, starts: impl Places) -> Grid<Option<C::Total>> {
        let (starts, mut distances) = (self.offsets(starts), self.grid.map(|_| None));
        let totals = distances.cells_mut();
        let note = |cell, total| {
            totals[cell as usize] = Some(narrow::<C>(total));
            Verdict::GoOn
        };
        self.search::<false, _>(self.graph(), &starts, note, |_| ());
        distances
    }

    /// Flood fill: the `starts` and every cell that can be reached, in order of the fewest steps.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let mut image = text::chars("..#.\n.#..")?;
    /// for point in image.ways(|step| step.to == step.from).flood(Point::ORIGIN) {
    ///     image[point] = 'o';
    /// }
    /// assert_eq!(image.to_string(), "oo#.\no#..\n");
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "flood fill", alias = "flood_fill", alias = "reachable")]
    pub fn flood(&self, starts: impl Places) -> Vec<Point> {
        let is_allowed = |step| (self.rule)(step).amount().is_some();
        let graph = GridGraph::new(self.grid, &is_allowed, &*self.moves);
        let extent = Extent::of(self.grid);
        let points =
            |tree: &PathTree| tree.bfs.reached().iter().map(|&at| extent.point(at)).collect();
        self.search::<false, _>(graph, &self.offsets(starts), |_, _| Verdict::GoOn, points)
    }

    /// The cost of the costliest step on the way where that is least, from any of the `starts` to
    /// any of the `goals`. It is 0 if a start is a goal. No step enters the start, so where the
    /// start's own cell counts too, take the larger of the two.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// // How high must the water rise before one can swim from corner to corner?
    /// for (rows, water) in [("091\n253", 5), ("32\n01", 3)] {
    ///     let ground = text::digits(rows)?;
    ///     let highest = ground.ways(|step| step.to).bottleneck(Point::ORIGIN, ground.bottom_right());
    ///     assert_eq!(highest.map(|step| step.max(ground[Point::ORIGIN].into())), Some(water));
    /// }
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "minimax", alias = "widest path")]
    pub fn bottleneck(&self, starts: impl Places, goals: impl Places) -> Option<C::Total> {
        let goals = CellSet::new(&self.offsets(goals));
        let costliest = bottleneck::search(self.graph(), &self.offsets(starts), &goals)?;
        Some(narrow::<C>(costliest))
    }

    pub(in crate::search) fn graph(&self) -> GridGraph<'_, T, R, M> {
        GridGraph::new(self.grid, &self.rule, &self.moves)
    }

    pub(in crate::search) fn shared(&self) -> Self {
        let (rule, moves) = (Arc::clone(&self.rule), Arc::clone(&self.moves));
        Self { grid: self.grid, rule, moves, tree: Cell::default() }
    }

    pub(in crate::search) fn offsets(&self, places: impl Places) -> Vec<u32> {
        offsets(Extent::of(self.grid), places)
    }

    /// Searches with the tree of the last question, and has `read` look at the result.
    fn search<const HAS_PATHS: bool, U>(
        &self,
        graph: impl CellGraph,
        starts: &[u32],
        judge: impl FnMut(u32, u128) -> Verdict,
        read: impl FnOnce(&PathTree) -> U,
    ) -> U {
        let mut tree = self.tree.take().unwrap_or_default();
        search_cells::<_, HAS_PATHS>(graph, &mut tree, starts, judge);
        let result = read(&tree);
        self.tree.set(Some(tree));
        result
    }
}

/// The verdict on each cell, for a search whose paths end at the `goals`.
#[inline]
fn until(goals: &[u32]) -> impl Fn(u32, u128) -> Verdict + use<> {
    let goals = CellSet::new(goals);
    move |cell, _| Verdict::goal_if(goals.contains(cell as usize))
}

crate::debug::summarise!([T, R, M] Ways<'_, T, R, M>);
