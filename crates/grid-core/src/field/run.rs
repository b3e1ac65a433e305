//! Many steps: to a count, to a standstill or to a repeat, within the context's limits.

use std::sync::Arc;

use super::packed::PACKED_BATCH;
use super::repeats::{Repeat, Repeats};
use super::sleep::Sleep;
use super::stencil::Stencil;
use super::{Beyond, Field};
use crate::context::{Context, Meter};
use crate::cycle::{self, Cycle, Search};
use crate::error::Error;
use crate::geometry::{Point, check_coordinates, too_far};

/// In a run of up to this many steps, looking for a cycle costs more than it is likely to save.
const SHORT_RUN: u64 = 256;
/// About the nanoseconds that a stage takes apart from its lines.
const STAGE_COST: u64 = 25;

/// Each of these fails if the rule does not fit the planes, or the context's budget or memory runs
/// out. The field then stays at the step that it had reached.
impl Field {
    /// Takes `steps` steps, skipping cycles, those that drift included.
    pub fn advance(&mut self, rule: &Stencil, steps: u64, context: &Context) -> Result<(), Error> {
        Run::new(self, rule, Some(steps), context)?.advance(steps, None).map(drop)
    }

    /// Like [`advance`](Self::advance), and adds up the population of `symbol` after each step.
    ///
    /// ```
    /// use grid_core::{Beyond, Context, Field, stencil};
    ///
    /// stencil! {
    ///     fn rule_90([row]) { [row.west() ^ row.east()] }
    /// }
    ///
    /// let mut row = Field::parse("#", ".#", Beyond::Endless)?;
    /// assert_eq!(row.total(&rule_90(), 3, '#', &Context::new())?, 2 + 2 + 4);
    /// # anyhow::Ok(())
    /// ```
    #[track_caller]
    pub fn total(
        &mut self,
        rule: &Stencil,
        steps: u64,
        symbol: char,
        context: &Context,
    ) -> Result<u128, Error> {
        self.plane(symbol);
        Run::new(self, rule, Some(steps), context)?.advance(steps, Some(symbol))
    }

    /// Steps until one step changes nothing, and gives that step's number, counted from 1.
    /// Gives `None` if the field repeats without ever standing still.
    pub fn settle(&mut self, rule: &Stencil, context: &Context) -> Result<Option<u64>, Error> {
        let mut repeats = Repeats::new(self, rule, 4).map(Repeats::sparing);
        let mut run = Run::new(self, rule, None, context)?;
        loop {
            let changed = run.step()?;
            if !changed.unwrap_or_else(|| run.field.changed()) {
                return Ok(Some(run.done));
            }
            if let Some(repeats) = &mut repeats
                && repeats.look(run.field, run.done, 0).is_some()
            {
                return Ok(None);
            }
        }
    }

    /// Steps to the first state that will come again at the same place, and gives its cycle.
    pub fn find_cycle(&mut self, rule: &Stencil, context: &Context) -> Result<Cycle, Error> {
        self.check_fit(rule)?;
        let no_period = || Error::Invalid("a rule without a period never repeats".into());
        let period = rule.period.ok_or_else(no_period)?;
        let (mut state, mut failure) = ((self.clone(), self.steps % period), None);
        let (cost, first) = (self.step_cost(rule), self.steps);
        let mut growth = context.run_meter(cost, 0);
        let search = cycle::search(&mut state, &mut context.meter(cost), |(field, phase)| {
            // The search meters each step at the first one's cost. What growth adds is counted here.
            let added = growth
                .step_costing(field.step_cost(rule).saturating_sub(cost), field.steps - first);
            failure = added.and_then(|()| field.prepare(rule, context)).err();
            if failure.is_none() {
                field.sweep_stages(rule, None);
                *phase = field.steps % period;
            }
            failure.is_some()
        })?;
        *self = state.0;
        match (search, failure) {
            (Search::Never(cycle), None) => Ok(cycle),
            (_, failure) => Err(failure.expect("only a failure ends the search")),
        }
    }

    fn changed(&self) -> bool {
        let before = self.buffers.previous();
        before.background != self.sheet.background
            || self.sheet.differs(before, &self.sheet.layout.strips)
    }

    /// About the nanoseconds of a step in which no strip sleeps.
    fn step_cost(&self, rule: &Stencil) -> u64 {
        self.cost_of(rule, self.sheet.layout.strips.len())
    }

    fn cost_of(&self, rule: &Stencil, awake_strips: usize) -> u64 {
        let layout = &self.sheet.layout;
        // A sleeping strip still has its ghosts refreshed.
        let lines = (awake_strips * layout.depth + 2 * layout.strips.len()) as u64;
        let stage_cost = if self.beyond == Beyond::Dead { STAGE_COST } else { 2 * STAGE_COST };
        rule.stages.iter().map(|stage| stage_cost + stage.line_cost * lines).sum()
    }
}

struct Run<'a> {
    field: &'a mut Field,
    rule: &'a Stencil,
    context: &'a Context<'a>,
    meter: Meter<'a>,
    sleep: Option<Sleep>,
    /// Of the next step.
    cost: u64,
    done: u64,
}

impl<'a> Run<'a> {
    fn new(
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
        Ok(Self { field, rule, context, meter, sleep: None, cost, done: 0 })
    }

    fn advance(&mut self, steps: u64, counted: Option<char>) -> Result<u128, Error> {
        let packing = self.field.packing(self.rule);
        let least_interval = if packing.is_some() { PACKED_BATCH } else { 1 };
        let mut repeats =
            Repeats::new(self.field, self.rule, least_interval).filter(|_| steps > SHORT_RUN);
        let (mut left, mut total, mut states) = (steps, 0, Vec::new());
        while left > 0 {
            self.meter.set_remaining(left);
            let batch = left.min(repeats.as_ref().map_or(PACKED_BATCH, |repeats| repeats.interval));
            if let Some(packing) = packing {
                let work = batch * self.rule.stages[0].line_cost;
                self.meter.spend(work).map_err(|_| Error::Budget { steps: self.done })?;
                let plane = counted.map(|symbol| self.field.plane(symbol));
                total += u128::from(self.field.step_packed(
                    (self.rule, packing),
                    batch,
                    plane,
                    &mut states,
                ));
                self.done += batch;
            } else {
                for _ in 0..batch {
                    self.step()?;
                    if let Some(symbol) = counted {
                        total += u128::from(self.field.population(symbol)?);
                    }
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
        check_coordinates(crate::geometry::Bounds { min, max })?;
        field.corner = min;
        field.steps += laps * repeat.steps;
        self.meter.extend(2 * repeat.steps);
        Ok(())
    }

    /// Says whether any cell changed, if that became known along the way.
    #[inline(always)]
    fn step(&mut self) -> Result<Option<bool>, Error> {
        if self.done == 0 || !self.field.take_margin(self.rule) {
            self.prepare()?;
        }
        self.meter.step_costing(self.cost, self.done)?;
        let field = &mut *self.field;
        field.sweep_stages(self.rule, self.sleep.as_ref().map(Sleep::strips));
        self.done += 1;
        let Some(sleep) = &mut self.sleep else { return Ok(None) };
        let changed = sleep.note_step(field.buffers.previous(), &field.sheet);
        self.cost = field.cost_of(self.rule, sleep.strips()[1].len());
        Ok(Some(changed))
    }

    fn prepare(&mut self) -> Result<(), Error> {
        self.field.prepare(self.rule, self.context)?;
        let layout = &self.field.sheet.layout;
        if !self.sleep.as_ref().is_some_and(|sleep| Arc::ptr_eq(&sleep.layout, layout)) {
            self.sleep = Sleep::new(layout, self.rule, self.field.beyond == Beyond::Torus);
            self.cost = self.field.step_cost(self.rule);
        }
        Ok(())
    }
}
