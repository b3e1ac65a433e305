//! A ready-made film of a search as it spreads.

use crate::error::Error;
use crate::film::{Film, Paint};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::run::Context;
use crate::search::{State, StateSearch};

/// Open ground, walls, cells that are reached, those reached last, and the best paths.
const PALETTE: [Paint; 5] =
    [('.', 0x141B2B), ('#', 0x64748B), ('o', 0x1D4E89), ('*', 0x6EE7B7), ('O', 0xFFD166)];
/// The search spreads in at most this many steps, and one more shows the best paths. They are few
/// enough for [`Film::revealing`] to take them one by one.
const MOST_STEPS: usize = 80;

impl Film {
    /// Shows `search` spreading from its starts in order of cost, and then its best paths in gold.
    /// The cells for which `is_wall` holds are grey.
    ///
    /// ```
    /// use grid_core::{Context, Film, Point, text};
    ///
    /// let maze = text::chars(".#.\n...")?;
    /// let ways = maze.ways(|step| step.to == '.');
    /// let search = ways.from(Point::ORIGIN).to(Point::new(2, 0));
    /// assert_eq!(Film::of_search(&search, |at| maze[at] == '#', &Context::new())?.steps(), 5);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_search<S: State>(
        search: &StateSearch<S>,
        is_wall: impl Fn(Point) -> bool,
        context: &Context,
    ) -> Result<Self, Error> {
        let costs = search.distances(context)?.cells();
        let best = if search.has_goals() { search.best_paths(context)? } else { None };
        let best = best.map(|best| best.cells().collect()).unwrap_or_default();
        Self::of_costs(costs, best, &is_wall, context)
    }

    /// The part of [`of_search`](Self::of_search) that is not generic, and so is compiled once.
    fn of_costs(
        costs: Grid<Option<u64>>,
        best: Vec<Point>,
        is_wall: &dyn Fn(Point) -> bool,
        context: &Context,
    ) -> Result<Self, Error> {
        let ground =
            Grid::from_fn(costs.width(), costs.height(), |point| u8::from(is_wall(point)))?;

        // Each step reaches about as many cells, and shows those up to one of these costs.
        let mut sorted: Vec<_> = costs.values().flatten().copied().collect();
        sorted.sort_unstable();
        let pace = sorted.len().div_ceil(MOST_STEPS).max(1);
        let mut fronts: Vec<_> = sorted.chunks(pace).map(|chunk| chunk[chunk.len() - 1]).collect();
        fronts.dedup();

        let film = Self::revealing(fronts.len(), context, move |shown| {
            let (behind, front) = (fronts[..shown].last(), fronts.get(shown));
            let mut picture = ground.clone();
            for (paint, cost) in picture.cells_mut().iter_mut().zip(costs.values()) {
                match cost.as_ref() {
                    cost @ Some(_) if cost <= behind => *paint = 2,
                    cost @ Some(_) if cost <= front => *paint = 3,
                    _ => {}
                }
            }
            if front.is_none() {
                best.iter().for_each(|&point| picture[point] = 4);
            }
            (picture, front.or(behind).copied().unwrap_or(0))
        })?;
        Ok(film.with_palette(&PALETTE).counting("cost"))
    }
}
