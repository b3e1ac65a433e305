//! A ready-made film of a grid without edges.

use crate::areas::Endless;
use crate::error::Error;
use crate::film::Film;
use crate::geometry::{Bounds, Point};
use crate::grid::Grid;

/// The view comes from at most this many steps, since finding the bounds reads the whole grid.
const SAMPLES: u64 = 100;

impl Film {
    /// Shows `grid` through `steps` calls of `step`, which may carry a state of its own. `paint`
    /// gives a value's place in the palette. A copy of `step` runs ahead first, to find a view
    /// that holds 100 pictures from all along the run. It fails if that is too large for a [`Grid`].
    ///
    /// ```
    /// use grid_core::{Endless, Film, Point};
    ///
    /// let mut at = Point::ORIGIN;
    /// let walk = move |trail: &mut Endless<bool>| {
    ///     at += Point::UP_LEFT;
    ///     trail.get_mut(at).map(|cell| *cell = true)
    /// };
    /// assert_eq!(Film::of_endless(Endless::filled(false), 9, walk, u8::from)?.steps(), 9);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_endless<T: Clone + PartialEq + 'static>(
        grid: Endless<T>,
        steps: u64,
        step: impl FnMut(&mut Endless<T>) -> Result<(), Error> + Clone + 'static,
        paint: fn(T) -> u8,
    ) -> Result<Self, Error> {
        Self::check_steps(steps)?;
        let (mut later, mut rehearsal, mut view) = (grid.clone(), step.clone(), grid.bounds());
        for left in (0..steps).rev() {
            rehearsal(&mut later)?;
            if left.is_multiple_of(steps.div_ceil(SAMPLES)) {
                view = view.into_iter().chain(later.bounds()).reduce(Bounds::union);
            }
        }
        let view = view.unwrap_or(Bounds::between(Point::ORIGIN, Point::ORIGIN));
        // A view that is too large for a grid is refused here, before any frame is drawn.
        Grid::sized(view, ())?;
        let draw = move |(grid, _): &(Endless<T>, _)| {
            Ok((grid.cropped(view)?.map(|cell| paint(cell.clone())), grid.count(|_| true) as u64))
        };
        Self::new((grid, step), steps, |(grid, step)| step(grid), draw)
    }
}
