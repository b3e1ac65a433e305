//! The film of any field.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Film, Paint, Picture, Scene};
use crate::error::Error;
use crate::field::{Field, Stencil};
use crate::geometry::Bounds;
use crate::grid::Grid;
use crate::run::Context;

/// For no plane, and then for each plane in turn.
const COLOURS: [u32; 8] =
    [0x141B2B, 0x6EE7B7, 0xF59E0B, 0x3B82F6, 0xEC4899, 0xC4B5FD, 0xDC2626, 0xFEF08A];
/// How many of its states a single row shows at once, one below the other.
const MOST_TRAIL: u64 = 256;
/// An endless field is measured after each of its first steps, and after the last, to find a view
/// that holds the whole run. The view widens for any frame that does not fit.
const MEASURED_STEPS: u64 = 1000;
/// Past this many cells the view follows the field instead.
const MOST_VIEWED: u64 = 1 << 24;

impl Film {
    /// `steps` steps of a field, or as many as the context asks for. The legend gives the palette,
    /// and the count is of the first plane. A single row is drawn with time running down the page.
    ///
    /// ```
    /// use grid_core::{Beyond, Context, Field, Film, stencil};
    ///
    /// stencil! {
    ///     fn spread([fire]) { [fire.here | fire.neighbours().at_least(1)] }
    /// }
    ///
    /// let (spark, context) = (Field::parse("*", ".*", Beyond::Endless)?, Context::new());
    /// let mut film = Film::of_field(&spark, spread(), 10, &context)?.counting("on fire");
    /// film.advance(2, &context)?;
    /// assert_eq!(film.frame()?.1, 25);
    /// # anyhow::Ok(())
    /// ```
    pub fn of_field(
        field: &Field,
        rule: Stencil,
        steps: u64,
        context: &Context,
    ) -> Result<Self, Error> {
        let steps = context.steps(steps);
        let mut run = field.area();
        if field.is_endless() {
            let mut ahead = field.clone();
            for _ in 0..steps.min(MEASURED_STEPS) {
                ahead.advance(&rule, 1, context)?;
                run = run.union(ahead.area());
            }
            ahead.advance(&rule, steps.saturating_sub(MEASURED_STEPS), context)?;
            run = run.union(ahead.area());
        }
        let rows = if run.height() == 1 { MOST_TRAIL.min(steps.saturating_add(1)) } else { 1 };
        let cells = run.width().saturating_mul(run.height()).saturating_mul(rows);
        let view = (cells <= MOST_VIEWED).then_some(run);
        let scene = FieldScene { trail: [field.clone()].into(), rule: rule.into(), view, rows };

        let colours = COLOURS[..1].iter().chain(COLOURS[1..].iter().cycle());
        let palette: Vec<Paint> = field.legend().iter().copied().zip(colours.copied()).collect();
        Ok(Self::of(Box::new(scene), steps).with_palette(&palette))
    }

    /// Like [`of_field`](Self::of_field), for as long as [`Field::settle`] runs.
    pub fn of_settling(field: &Field, rule: Stencil, context: &Context) -> Result<Self, Error> {
        let mut last = field.clone();
        let steps = match context.requested_steps() {
            Some(steps) => steps,
            None => match last.settle(&rule, context)? {
                Some(idle_step) => idle_step - 1,
                None => last.steps() - field.steps(),
            },
        };
        Self::of_field(field, rule, steps, context)
    }
}

#[derive(Clone)]
struct FieldScene {
    /// The latest `rows` states, the present one last.
    trail: VecDeque<Field>,
    rows: u64,
    rule: Rc<Stencil>,
    view: Option<Bounds>,
}

impl Scene for FieldScene {
    fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        let unseen = steps.saturating_sub(self.rows);
        for seen in 0..steps - unseen {
            let mut next = self.trail[self.trail.len() - 1].clone();
            next.advance(&self.rule, if seen == 0 { unseen + 1 } else { 1 }, context)?;
            if self.trail.len() as u64 == self.rows {
                self.trail.pop_front();
            }
            self.trail.push_back(next);
        }
        Ok(())
    }

    fn frame(&self) -> Result<(Picture<'_>, u128), Error> {
        let areas = self.trail.iter().map(Field::area).chain(self.view);
        let area = areas.reduce(Bounds::union).expect("the trail has the present state");
        let (width, height) = (area.width() as usize, area.height() as usize);
        let mut picture = Grid::filled(width, height.saturating_mul(self.rows as usize), 0)?;
        let mut count = 0;
        for (row, field) in self.trail.iter().enumerate() {
            count = 0;
            let pixels = &mut picture.cells_mut()[row * width * height..];
            for (pixel, point) in pixels.iter_mut().zip(area.points()) {
                *pixel = field.state(point);
                count += u128::from(*pixel == 1);
            }
        }
        Ok((Picture::States(picture), count))
    }

    fn copy(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::Beyond;
    use crate::stencil;

    stencil! {
        fn drift([row]) { [row.west()] }
    }

    fn picture(film: &Film) -> String {
        let Ok((Picture::States(states), _)) = film.frame() else { panic!("no picture") };
        states.to_string()
    }

    #[test]
    fn a_row_leaves_a_trail_in_a_view_that_stands_still() {
        let (row, context) = (Field::parse("#", ".#", Beyond::Endless).unwrap(), Context::new());
        let mut film = Film::of_field(&row, drift(), 2, &context).unwrap();
        assert_eq!(picture(&film), "100\n000\n000\n");
        film.advance(2, &context).unwrap();
        assert_eq!(picture(&film), "100\n010\n001\n");

        let mut long = Film::of_field(&row, drift(), 1 << 40, &context).unwrap();
        long.advance(u64::MAX, &context).unwrap();
        assert_eq!(picture(&long).len(), 256 * 257);
    }

    #[test]
    fn a_settling_film_ends_with_the_last_change() {
        let row = Field::parse("#..", ".#", Beyond::Dead).unwrap();
        assert_eq!(Film::of_settling(&row, drift(), &Context::new()).unwrap().steps(), 3);
    }
}
