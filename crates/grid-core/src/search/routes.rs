//! A small graph between some cells of a grid.
//!
//! One search from each place finds its edges, and goes no farther wherever it meets another place.
//! Among a few places that is a flood from each. Among a maze's junctions, it contracts corridors.

use std::sync::OnceLock;

use itertools::Itertools;

use super::cells::{Adjacency, Cost, Step, Ways};
use super::engine::{CellGraph, PathTree, Verdict, search_cells};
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
        let (places, extent) = (Vec::from_iter(places.into_points()), Extent::of(self.grid));
        let mut bytes = 32 * extent.cell_count() + 96 * places.len();
        context.check_memory(bytes)?;
        let (numbers, mut meter) = (number_places(extent, &places)?, context.meter(CELL_WORK));
        let (mut tree, mut ends, mut edges) = (PathTree::default(), Vec::new(), Vec::new());
        let mut costliest = 0;
        for start in self.offsets(&places) {
            search_cells::<_, true>(self.graph(), &mut tree, &[start], |cell, cost| {
                if numbers[cell as usize] == 0 || cell == start {
                    return Verdict::GoOn;
                }
                ends.push((cell, cost));
                Verdict::DeadEnd
            });
            meter.spend(CELL_WORK * tree.expanded as u64)?;
            // A place may be met again, and at a better cost.
            ends.retain(|&(end, cost)| tree.cost(end).is_none_or(|least| cost == least));
            ends.sort_unstable_by_key(|&(end, cost)| (cost, end));
            ends.dedup();
            // No best way costs more than the costliest edges from all places together.
            costliest += ends.last().map_or(0, |&(_, cost)| cost);
            if costliest > COST_LIMIT.into() {
                return Err(cost_past_limit());
            }
            let edge = |(end, cost)| {
                let cells: Box<[_]> = tree.path_back(end).take_while(|&it| it != start).collect();
                bytes += 2 * size_of::<Edge>() + size_of_val(&*cells);
                let to = numbers[end as usize] as usize - 1;
                context.check_memory(bytes).map(|()| Edge { to, cost: cost as u64, cells })
            };
            edges.push(ends.drain(..).map(edge).collect::<Result<_, _>>()?);
        }
        let rows = (context.memory() - bytes) / size_of::<Option<u64>>() / places.len().max(1);
        Ok(Routes {
            extent,
            edges,
            distances: vec![OnceLock::new(); rows.min(places.len())],
            places,
        })
    }

    /// Like [`between`](Self::between), with every junction that `places` can reach after them, in
    /// reading order. A junction has steps to or from three cells or more.
    #[doc(alias = "contract corridors")]
    pub fn junctions(&self, places: impl Places, context: &Context) -> Result<Routes, Error> {
        let (mut places, graph) = (Vec::from_iter(places.into_points()), self.graph());
        context.check_memory(32 * self.grid.cells().len())?;
        let list_steps = |from: usize, ends: &mut Vec<usize>| {
            ends.clear();
            graph.steps_from(from, |to, step| ends.extend(graph.cost(step).map(|_| to)));
        };
        let (mut degrees, mut ends, mut back) = (self.grid.map(|_| 0_u8), Vec::new(), Vec::new());
        for from in self.offsets(self.flood(&places)).into_iter().map(|cell| cell as usize) {
            list_steps(from, &mut ends);
            ends.sort_unstable();
            for &to in ends.iter().dedup().filter(|&&to| to != from) {
                // A step that leads both ways is met again from its other end.
                list_steps(to, &mut back);
                let degrees = degrees.cells_mut();
                degrees[from] = degrees[from].saturating_add(1);
                degrees[to] = degrees[to].saturating_add((!back.contains(&from)).into());
            }
        }
        self.offsets(&places).into_iter().for_each(|cell| degrees.cells_mut()[cell as usize] = 0);
        places.extend(degrees.iter().filter(|(_, degree)| **degree > 2).map(|(at, _)| at));
        self.between(places, context)
    }
}

/// The best ways between some places, from [`Ways::between`] or [`Ways::junctions`]. It borrows
/// nothing. A place goes by its number, and one that is too large may panic.
#[derive(Clone, Debug)]
pub struct Routes {
    extent: Extent,
    places: Vec<Point>,
    edges: Vec<Vec<Edge>>,
    /// The distances from each of the first places, once they have been asked for.
    distances: Vec<OnceLock<Vec<Option<u64>>>>,
}

#[derive(Clone, Debug)]
struct Edge {
    to: usize,
    cost: u64,
    /// From its end back to the cell after its start.
    cells: Box<[u32]>,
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
    /// at its first call, and then looked up, for as many places as the memory limit had room.
    #[inline]
    pub fn distance(&self, from: usize, to: usize) -> Option<u64> {
        match self.distances.get(from) {
            Some(row) => row.get_or_init(|| self.distances_from(from))[to],
            None => self.distances_from(from)[to],
        }
    }

    /// The cells of a way at that cost, with both ends.
    pub fn route(&self, from: usize, to: usize) -> Option<Vec<Point>> {
        let path = self.ask(from, |search, context| search.to(to).path(context))?;
        let edges =
            path.windows(2).flat_map(|pair| self.edges[pair[0]].iter().find(|it| it.to == pair[1]));
        let cells = edges.flat_map(|edge| edge.cells.iter().rev());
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

/// For each cell, the number of its place plus 1, or 0.
fn number_places(extent: Extent, places: &[Point]) -> Result<Vec<u32>, Error> {
    let mut numbers = vec![0; extent.cell_count()];
    for (number, &at) in (1..).zip(places) {
        match extent.offset(at).map(|cell| &mut numbers[cell as usize]) {
            Some(free @ 0) => *free = number,
            Some(_) => return Err(Error::Invalid(format!("the place {at} comes twice"))),
            None => return Err(Error::Invalid(format!("the place {at} is outside the grid"))),
        }
    }
    Ok(numbers)
}
