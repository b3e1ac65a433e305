//! A ready-made film of a grid without edges.

use crate::areas::Endless;
use crate::error::Error;
use crate::film::Film;
use crate::geometry::{Bounds, Point};

impl Film {
    /// Shows `grid` through `steps` calls of `step`, which may carry a state of its own. `paint`
    /// gives a value's place in the palette. The view holds the first picture and the last.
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
        let (mut last, mut rehearsal) = (grid.clone(), step.clone());
        (0..steps).try_for_each(|_| rehearsal(&mut last))?;
        let view = grid.bounds().into_iter().chain(last.bounds()).reduce(Bounds::union);
        let view = view.unwrap_or(Bounds::between(Point::ORIGIN, Point::ORIGIN));
        let draw = move |(grid, _): &(Endless<T>, _)| {
            Ok((grid.cropped(view)?.map(|cell| paint(cell.clone())), grid.count(|_| true) as u64))
        };
        Self::new((grid, step), steps, |(grid, step)| step(grid), draw)
    }
}
