//! A small graph between some cells of a grid.
//!
//! One search from each place finds its edges, and goes no farther wherever it meets another place.
//! Among a few places that is a flood from each. Among a maze's junctions, it contracts corridors.

use std::sync::OnceLock;

use super::cells::{Adjacency, CellGraph, Cost, Step, Visitor, Ways, with_heap};
use super::places::Places;
use super::states::{COST_LIMIT, SpaceSearch, cost_past_limit, states};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;

/// The work of a search for each cell, in the meter's units.
const CELL_WORK: u64 = 8;

impl<T: Copy, R: Fn(Step<T>) -> C, C: Cost, M: Adjacency> Ways<'_, T, R, M> {
    /// The graph between `places`, which are numbered in their order. It fails if one comes twice or
    /// lies outside, and past the context's budget or memory limit.
    ///
    /// ```
    /// # use grid_core::{Context, Point, text};
    /// let hall = text::chars("a..b.c")?;
    /// let places = ['a', 'b', 'c'].map(|name| hall.find(name).unwrap());
    /// let routes = hall.ways(|_| true).between(places, &Context::new())?;
    /// assert!(routes.edges(1).eq([(2, 2), (0, 3)]));
    /// assert_eq!((routes.distance(0, 2), routes.route(2, 1).unwrap()[1]), (Some(5), Point::new(4, 0)));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "all pairs", alias = "distance matrix")]
    pub fn between(&self, places: impl Places, context: &Context) -> Result<Routes, Error> {
        let (places, graph) = (Vec::from_iter(places.into_points()), self.graph());
        let mut builder = Builder::new(self.grid.bounds().size(), places, context)?;
        let (numbers, mut meter) = (builder.numbers()?, context.meter(CELL_WORK));
        let mut totals = vec![C::Total::default(); if C::COUNTS_STEPS { 0 } else { numbers.len() }];
        for start in self.offsets(&builder.routes.places) {
            let graph = UpToPlaces { graph, numbers: &numbers, start: start as usize };
            if C::COUNTS_STEPS {
                self.with_bfs(|bfs| bfs.search(graph, &[start], &mut builder));
            } else {
                with_heap(graph, &[start], &mut builder, &mut totals);
                builder
                    .settled
                    .iter()
                    .for_each(|&(cell, _)| totals[cell as usize] = C::Total::default());
            }
            meter.spend(CELL_WORK * builder.settled.len() as u64)?;
            builder.add_edges(&numbers, context)?;
        }
        Ok(builder.routes)
    }

    /// Like [`between`](Self::between), with every junction that `places` can reach after them, in
    /// reading order. A junction has steps to or from three cells or more.
    #[doc(alias = "contract corridors")]
    pub fn junctions(&self, places: impl Places, context: &Context) -> Result<Routes, Error> {
        let (mut places, graph) = (Vec::from_iter(places.into_points()), self.graph());
        let each_step = |cell: usize, visit: &mut dyn FnMut(usize)| {
            graph.steps_from(cell, |to, step| graph.cost(step).into_iter().for_each(|_| visit(to)));
        };
        let mut degrees = self.grid.map(|_| 0_u8);
        for from in self.offsets(self.flood(&places)).into_iter().map(|cell| cell as usize) {
            each_step(from, &mut |to| {
                // A step that leads both ways is met again from its other end.
                let mut is_one_way = true;
                each_step(to, &mut |back| is_one_way &= back != from);
                let degrees = degrees.cells_mut();
                degrees[from] = degrees[from].saturating_add(1);
                degrees[to] = degrees[to].saturating_add(is_one_way.into());
            });
        }
        self.offsets(&places).into_iter().for_each(|cell| degrees.cells_mut()[cell as usize] = 0);
        places.extend(degrees.iter().filter(|(_, degree)| **degree > 2).map(|(at, _)| at));
        self.between(places, context)
    }
}

/// The best ways between some places, from [`Ways::between`] or [`Ways::junctions`]. It borrows
/// nothing. A place goes by its number, and one that is too large panics.
#[derive(Clone, Debug)]
pub struct Routes {
    extent: Extent,
    places: Vec<Point>,
    edges: Vec<Vec<Edge>>,
    /// The cells of one edge after another, each from its end back to the cell after its start.
    cells: Vec<u32>,
    /// The distances from each place, once they have been asked for.
    distances: Vec<OnceLock<Vec<Option<u64>>>>,
}

#[derive(Clone, Debug)]
struct Edge {
    to: usize,
    cost: u64,
    cells: std::ops::Range<usize>,
}

impl Routes {
    /// The cell of each place.
    pub fn places(&self) -> &[Point] {
        &self.places
    }

    /// Each place that can be reached without passing another, with the least cost of that, nearest
    /// first. These are the moves for a search over the places.
    #[inline]
    pub fn edges(&self, from: usize) -> impl Iterator<Item = (usize, u64)> {
        self.edges[from].iter().map(|edge| (edge.to, edge.cost))
    }

    /// The least cost from one place to another, past any others. All from one place are worked out
    /// at its first call, and then looked up.
    #[inline]
    pub fn distance(&self, from: usize, to: usize) -> Option<u64> {
        self.distances[from].get_or_init(|| self.distances_from(from))[to]
    }

    /// The cells of a way at that cost, with both ends.
    pub fn route(&self, from: usize, to: usize) -> Option<Vec<Point>> {
        let path = self.ask(from, |search, context| search.to(to).path(context))?;
        let edges =
            path.windows(2).flat_map(|pair| self.edges[pair[0]].iter().find(|it| it.to == pair[1]));
        let cells = edges.flat_map(|edge| self.cells[edge.cells.clone()].iter().rev());
        Some(
            [self.places[from]]
                .into_iter()
                .chain(cells.map(|&cell| self.extent.point(cell)))
                .collect(),
        )
    }

    #[inline]
    fn distances_from(&self, from: usize) -> Vec<Option<u64>> {
        let found = self.ask(from, |search, context| search.distances(context));
        (0..self.places.len()).map(|to| found.get(&to)).collect()
    }

    fn ask<U>(
        &self,
        from: usize,
        question: impl FnOnce(SpaceSearch<usize>, &Context) -> Result<U, Error>,
    ) -> U {
        let search = states(|&at, moves| self.edges(at).for_each(|(to, cost)| moves.to(to, cost)));
        let unlimited = Context::new().with_budget(Some(u64::MAX)).with_memory(usize::MAX);
        question(search.from(from), &unlimited).expect("building the graph has checked its limits")
    }
}

/// A grid's graph, in which no step leaves any place but the `start`.
#[derive(Clone, Copy)]
struct UpToPlaces<'a, G> {
    graph: G,
    numbers: &'a [u32],
    start: usize,
}

impl<G: CellGraph> CellGraph for UpToPlaces<'_, G> {
    type Cost = G::Cost;
    type Step = G::Step;

    #[inline(always)]
    fn cell_count(self) -> usize {
        self.graph.cell_count()
    }

    #[inline(always)]
    fn steps_from(self, cell: usize, visit: impl FnMut(usize, G::Step)) {
        if self.numbers[cell] == 0 || cell == self.start {
            self.graph.steps_from(cell, visit);
        }
    }

    #[inline(always)]
    fn cost(self, step: G::Step) -> Option<u64> {
        self.graph.cost(step)
    }
}

/// Follows the search from each place in turn, and makes edges of what it found.
struct Builder {
    routes: Routes,
    /// The cell before each on its best way.
    before: Vec<u32>,
    /// The cells that this search has reached, with their costs, which stop at `u64::MAX`.
    settled: Vec<(u32, u64)>,
    /// What a path would cost that took the costliest edge from every place.
    costliest: u64,
    bytes: usize,
}

impl Visitor for Builder {
    #[inline(always)]
    fn settle(&mut self, cell: usize, total: u128) -> bool {
        self.settled.push((cell as u32, total.try_into().unwrap_or(u64::MAX)));
        false
    }

    #[inline(always)]
    fn relax(&mut self, from: usize, to: usize) {
        self.before[to] = from as u32;
    }
}

impl Builder {
    fn new(
        [width, height]: [usize; 2],
        places: Vec<Point>,
        context: &Context,
    ) -> Result<Self, Error> {
        let bytes = 32 * width * height + 96 * places.len();
        context.check_memory(bytes)?;
        let (extent, distances) = (Extent::new(width, height), vec![OnceLock::new(); places.len()]);
        let routes = Routes { extent, places, edges: Vec::new(), cells: Vec::new(), distances };
        Ok(Self {
            routes,
            before: vec![0; width * height],
            settled: Vec::new(),
            costliest: 0,
            bytes,
        })
    }

    /// For each cell, the number of its place plus 1, or 0.
    fn numbers(&self) -> Result<Vec<u32>, Error> {
        let mut numbers = vec![0; self.before.len()];
        for (number, &at) in (1..).zip(&self.routes.places) {
            match self.routes.extent.offset(at).map(|cell| &mut numbers[cell as usize]) {
                Some(free @ 0) => *free = number,
                Some(_) => return Err(Error::Invalid(format!("the place {at} comes twice"))),
                None => return Err(Error::Invalid(format!("the place {at} is outside the grid"))),
            }
        }
        Ok(numbers)
    }

    fn add_edges(&mut self, numbers: &[u32], context: &Context) -> Result<(), Error> {
        let (start, cells, mut edges) = (self.settled[0].0, &mut self.routes.cells, Vec::new());
        for (end, cost) in self.settled.drain(..).skip(1).filter(|it| numbers[it.0 as usize] != 0) {
            let back = std::iter::successors(Some(end), |&cell| Some(self.before[cell as usize]));
            let first = cells.len();
            cells.extend(back.take_while(|&cell| cell != start));
            edges.push(Edge {
                to: numbers[end as usize] as usize - 1,
                cost,
                cells: first..cells.len(),
            });
            self.bytes += 2 * (size_of::<Edge>() + size_of_val(&cells[first..]));
            context.check_memory(self.bytes)?;
        }
        self.costliest = self.costliest.saturating_add(edges.last().map_or(0, |edge| edge.cost));
        self.routes.edges.push(edges);
        if self.costliest > COST_LIMIT { Err(cost_past_limit()) } else { Ok(()) }
    }
}
