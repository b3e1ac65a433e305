//! The loop behind each run: it meters the steps, lets still areas sleep and skips cycles.

use std::sync::Arc;

use super::repeats::{Repeat, Repeats};
use super::sleep::Sleep;
use super::small::SmallField;
use super::stencil::Stencil;
use crate::error::Error;
use crate::field::{Beyond, Field};
use crate::geometry::{Bounds, Point, check_coordinates, too_far};
use crate::run::{Context, Meter};

/// In a run of up to this many steps, looking for a cycle costs more than it is likely to save.
const SHORT_RUN: u64 = 256;
/// The most steps between two looks at the meter.
const MOST_AT_ONCE: u64 = 32;
/// About the nanoseconds that a stage takes apart from its lines.
const STAGE_COST: u64 = 25;

pub(in crate::field) struct Run<'a> {
    pub field: &'a mut Field,
    rule: &'a Stencil,
    context: &'a Context<'a>,
    meter: Meter<'a>,
    sleep: Option<Sleep>,
    /// Of the next step.
    cost: u64,
    /// The plane whose population is added up after each step.
    counted: Option<char>,
    pub done: u64,
}

impl<'a> Run<'a> {
    pub fn new(
        field: &'a mut Field,
        rule: &'a Stencil,
        steps: Option<u64>,
        context: &'a Context<'a>,
    ) -> Result<Self, Error> {
        field.check_fit(rule)?;
        field.steps_after(steps.unwrap_or(1))?;
        let cost = field.step_cost(rule);
        let meter =
            steps.map_or_else(|| context.meter(cost), |steps| context.run_meter(cost, steps));
        Ok(Self { field, rule, context, meter, sleep: None, cost, counted: None, done: 0 })
    }

    pub fn advance(&mut self, steps: u64, counted: Option<char>) -> Result<u128, Error> {
        let plane = counted.map(|symbol| self.field.plane(symbol));
        if let Some(mut small) = SmallField::new(self.field, self.rule, plane) {
            let total = small.advance(self.rule, steps, &mut self.meter);
            small.copy_to(self.field);
            return total;
        }
        self.counted = counted;
        let most_at_once = if counted.is_some() { 1 } else { MOST_AT_ONCE };
        let mut repeats = Repeats::new(self.field, self.rule).filter(|_| steps > SHORT_RUN);
        let (mut left, mut total) = (steps, 0);
        while left > 0 {
            self.meter.set_remaining(left);
            let batch = left.min(repeats.as_ref().map_or(SHORT_RUN, |repeats| repeats.interval));
            let end = self.done + batch;
            while self.done < end {
                self.steps((end - self.done).min(most_at_once))?;
                if let Some(symbol) = counted {
                    total += u128::from(self.field.population(symbol)?);
                }
            }
            left -= batch;
            let look = |repeats: &mut Repeats| repeats.look(self.field, self.done, total);
            if let Some(repeat) = repeats.as_mut().filter(|_| left > 0).and_then(look) {
                let laps = left / repeat.steps;
                self.skip(&repeat, laps)?;
                total += u128::from(laps) * repeat.counted;
                (left, repeats) = (left % repeat.steps, None);
            }
        }
        Ok(total)
    }

    fn skip(&mut self, repeat: &Repeat, laps: u64) -> Result<(), Error> {
        let field = &mut *self.field;
        let moved = |from: i64, drift: i64| {
            let to = i128::from(from) + i128::from(drift) * i128::from(laps);
            i64::try_from(to).map_err(|_| too_far())
        };
        let (area, Point { x, y }) = (field.placed(field.sheet.area()), repeat.drift);
        let min = Point::new(moved(area.min.x, x)?, moved(area.min.y, y)?);
        let max = Point::new(moved(area.max.x, x)?, moved(area.max.y, y)?);
        check_coordinates(Bounds { min, max })?;
        field.corner = min;
        field.steps += laps * repeat.steps;
        self.meter.extend(2 * repeat.steps);
        Ok(())
    }

    /// Takes from one to `most` steps. Says whether any cell changed, if that became known along
    /// the way.
    #[inline(always)]
    pub fn steps(&mut self, most: u64) -> Result<Option<bool>, Error> {
        if self.done == 0 || self.field.steps_in_margin(self.rule, 1) == 0 {
            self.prepare()?;
        }
        let field = &mut *self.field;
        let steps = if self.sleep.is_some() { 1 } else { field.steps_in_margin(self.rule, most) };
        self.meter.step_costing(steps * self.cost, self.done)?;
        field.sweep(self.rule, steps, self.sleep.as_ref().map(Sleep::strips));
        self.done += steps;
        let Some(sleep) = &mut self.sleep else { return Ok(None) };
        let changed = sleep.note_step(field.buffers.previous(), &field.sheet);
        let awake = sleep.strips()[1].len();
        self.cost = field.cost_of(self.rule, awake) + self.counting_cost();
        Ok(Some(changed))
    }

    fn prepare(&mut self) -> Result<(), Error> {
        self.field.prepare(self.rule, self.context)?;
        let layout = &self.field.sheet.layout;
        if !self.sleep.as_ref().is_some_and(|sleep| Arc::ptr_eq(&sleep.layout, layout)) {
            self.sleep = Sleep::new(layout, self.rule, self.field.beyond == Beyond::Torus);
            self.cost = self.field.step_cost(self.rule) + self.counting_cost();
        }
        Ok(())
    }

    /// Counting cannot skip the strips that sleep.
    fn counting_cost(&self) -> u64 {
        self.counted.map_or(0, |_| 2 * self.field.sheet.layout.lines() as u64)
    }
}

impl Field {
    /// About the nanoseconds of a step in which no strip sleeps.
    pub(in crate::field) fn step_cost(&self, rule: &Stencil) -> u64 {
        self.cost_of(rule, self.sheet.layout.strips.len())
    }

    fn cost_of(&self, rule: &Stencil, awake_strips: usize) -> u64 {
        let layout = &self.sheet.layout;
        // A sleeping strip is still watched, and has its ghosts refreshed.
        let lines = (awake_strips * layout.depth + 4 * layout.strips.len()) as u64;
        let stage_cost = if self.beyond == Beyond::Dead { STAGE_COST } else { 2 * STAGE_COST };
        rule.stages.iter().map(|stage| stage_cost + stage.line_cost * lines).sum()
    }
}
