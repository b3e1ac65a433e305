//! A run of many steps on sheets. It meters them, lets still strips sleep, and is the orbit in
//! which [`drive`] looks for cycles.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::fit::too_old;
use super::repeats::Snapshot;
use super::sleep::Sleep;
use super::stencil::Stencil;
use super::step::StopTest;
use crate::error::Error;
use crate::field::storage::state::Field;
use crate::geometry::{Bounds, Point, check_coordinates, too_far};
use crate::run::orbit::{Orbit, Pace, drive};
use crate::run::{Context, Meter};

/// In a run of up to this many steps, looking for a cycle costs more than it is likely to save.
const SHORT_RUN: u64 = 256;
/// Most puzzles end in a short cycle before this step.
const EARLY_STEPS: u64 = 1 << 12;
/// The most steps between two looks at the meter.
const MOST_AT_ONCE: u64 = 32;
/// About the nanoseconds that a stage takes apart from its lines.
const STAGE_COST: u64 = 25;

/// What ends a run.
pub(super) enum RunEnd<'a> {
    /// A number of steps, after each of which the cells of a symbol may be counted.
    Steps(u64, Option<char>),
    /// A step that changes nothing.
    Standstill,
    Test(StopTest<'a>),
}

/// A field while it is being stepped by one rule.
pub(super) struct FieldRun<'a> {
    field: &'a mut Field,
    rule: &'a Stencil,
    end: RunEnd<'a>,
    meter: Meter<'a>,
    sleep: Option<Sleep>,
    /// The work of the next step.
    cost: u64,
    done: u64,
    /// The cells counted so far.
    total: u128,
}

impl<'a> FieldRun<'a> {
    pub fn new(
        field: &'a mut Field,
        rule: &'a Stencil,
        end: RunEnd<'a>,
        context: &'a Context<'a>,
    ) -> Self {
        let cost = field.step_cost(rule);
        let meter = match end {
            RunEnd::Steps(steps, _) => context.run_meter(cost, steps),
            _ => context.meter(cost),
        };
        Self { field, rule, end, meter, sleep: None, cost, done: 0, total: 0 }
    }

    /// Takes the `steps` steps of [`RunEnd::Steps`], and gives the cells counted. The rule must fit
    /// the field.
    pub fn total(mut self, steps: u64) -> Result<u128, Error> {
        self.drive(steps, steps > SHORT_RUN)?;
        Ok(self.total)
    }

    /// Gives the steps to the end of a search, or `None` if the field repeats first.
    pub fn search(mut self) -> Result<Option<u64>, Error> {
        self.rule.check_fit(self.field, 1)?;
        let most = u64::MAX - self.field.clock.now();
        match self.drive(most, true)? {
            Some(_) => Ok(None),
            None if self.done == most => Err(too_old()),
            None => Ok(Some(self.done)),
        }
    }

    fn drive(&mut self, steps: u64, find_cycles: bool) -> Result<Option<u64>, Error> {
        let pace =
            Some(self.rule.period).filter(|&period| find_cycles && period > 0).map(|period| {
                // These are the fewest steps between two comparisons. An endless field must be measured
                // for each, which costs a good part of a step. A step with a slide or a line of sight
                // costs so much more than a comparison that every one can be compared.
                let least: u64 = match (self.field.edges.endless, self.rule.far_reaching) {
                    (true, _) => 8,
                    (_, false) => 4,
                    (_, true) => 1,
                };
                // Whole periods between comparisons keep the two states in the same phase.
                let interval = least.next_multiple_of(period);
                let is_search = !matches!(self.end, RunEnd::Steps(..));
                // Renewing the checkpoint early pays where a short cycle follows a long lead-in. A field
                // that slides tends to have a long cycle, so an early renewal would only miss it.
                let eager_until = if is_search || self.rule.far_reaching { 0 } else { EARLY_STEPS };
                Pace { interval, first: 16_u64.next_multiple_of(interval), eager_until }
            });
        drive(self, steps, pace)
    }

    /// Takes from one to `most` steps, and says whether a search has ended.
    fn batch(&mut self, most: u64) -> Result<bool, Error> {
        if self.done == 0 || self.field.steps_in_margin(self.rule.influence, 1) == 0 {
            self.prepare()?;
        }
        let field = &mut *self.field;
        let singly = self.sleep.is_some() || matches!(self.end, RunEnd::Steps(_, Some(_)));
        let most = if singly {
            1
        } else {
            most.min(MOST_AT_ONCE).min(self.meter.steps_in_budget(self.done))
        };
        let steps = field.steps_in_margin(self.rule.influence, most);

        let mut is_still = |field: &Field| !field.has_changed();
        let (stop, sure): (Option<StopTest>, _) = match &mut self.end {
            RunEnd::Steps(..) => (None, steps),
            RunEnd::Standstill if self.sleep.is_some() => (None, 1),
            RunEnd::Standstill => (Some(&mut is_still), 1),
            RunEnd::Test(test) => (Some(&mut **test), 1),
        };
        self.meter.step_costing(sure * self.cost, self.done)?;
        let before = field.clock.now();
        let mut ended =
            field.sweep(self.rule, steps, self.sleep.as_ref().map(|sleep| &sleep.strips), stop)?;
        let taken = field.clock.now() - before;
        if taken > sure {
            self.meter
                .step_costing((taken - sure) * self.cost, self.done)
                .or_else(|spent| ended.then_some(()).ok_or(spent))?;
        }
        self.done += taken;

        if let RunEnd::Steps(_, Some(symbol)) = self.end {
            self.total += u128::from(field.population(symbol)?);
        }
        if let Some(sleep) = &mut self.sleep {
            let changed = sleep.note_step(field.buffers.previous(), &field.sheet);
            ended |= !changed && matches!(self.end, RunEnd::Standstill);
            self.cost = field.cost_of(self.rule, sleep.strips[1].len()) + self.counting_cost();
        }
        Ok(ended)
    }

    fn prepare(&mut self) -> Result<(), Error> {
        self.field.prepare(self.rule, self.meter.context, 1)?;
        let layout = &self.field.sheet.layout;
        if !self.sleep.as_ref().is_some_and(|sleep| Arc::ptr_eq(&sleep.layout, layout)) {
            self.sleep = Sleep::new(layout, self.rule, self.field.edges.wrapping != 0);
            self.cost = self.field.step_cost(self.rule) + self.counting_cost();
        }
        Ok(())
    }

    /// Counting cannot skip the strips that sleep.
    fn counting_cost(&self) -> u64 {
        let counts = matches!(self.end, RunEnd::Steps(_, Some(_)));
        if counts { 2 * self.field.sheet.layout.lines() as u64 } else { 0 }
    }
}

impl Orbit for FieldRun<'_> {
    /// The cells, and the count so far.
    type Checkpoint = (Snapshot, u128);

    fn done(&self) -> u64 {
        self.done
    }

    fn advance(&mut self, until: u64) -> Result<ControlFlow<()>, Error> {
        while self.done < until {
            if let RunEnd::Steps(steps, _) = self.end {
                self.meter.set_remaining(steps - self.done);
            }
            if self.batch(until - self.done)? {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn checkpoint(&self) -> Self::Checkpoint {
        (Snapshot::of(self.field), self.total)
    }

    fn is_back_at(&mut self, (earlier, _): &Self::Checkpoint) -> bool {
        earlier.drift_to(self.field).is_some()
    }

    fn close_cycle(
        &mut self,
        (earlier, total): Self::Checkpoint,
        length: u64,
    ) -> Result<ControlFlow<()>, Error> {
        let drift = earlier.drift_to(self.field).expect("the field is back at the checkpoint");
        match self.end {
            RunEnd::Steps(steps, _) => {
                let laps = (steps - self.done) / length;
                self.field.move_by(drift, laps)?;
                self.field.clock.tick(laps * length);
                self.done += laps * length;
                self.total += u128::from(laps) * (self.total - total);
                self.meter.extend_for_cycle();
                Ok(Continue(()))
            }
            // What drifts never stands still, but may yet pass a test of its place.
            RunEnd::Test(_) if drift != Point::ORIGIN => Ok(Continue(())),
            _ => Ok(Break(())),
        }
    }
}

impl Field {
    /// About the nanoseconds of a step in which no strip sleeps.
    pub(super) fn step_cost(&self, rule: &Stencil) -> u64 {
        self.cost_of(rule, self.sheet.layout.strips.len())
    }

    fn cost_of(&self, rule: &Stencil, awake_strips: usize) -> u64 {
        let layout = &self.sheet.layout;
        // A sleeping strip is still watched, and has its ghosts refreshed.
        let lines = (awake_strips * layout.depth + 4 * layout.strips.len()) as u64;
        let stage_cost = if self.edges.are_dead() { STAGE_COST } else { 2 * STAGE_COST };
        rule.stages.iter().map(|stage| stage_cost + stage.line_cost * lines).sum()
    }

    /// Whether the step that has just been taken changed a cell.
    fn has_changed(&self) -> bool {
        let before = self.buffers.previous();
        before.background != self.sheet.background
            || self.sheet.differs(before, &self.sheet.layout.strips)
    }

    /// Moves all cells `laps` times by `drift`.
    fn move_by(&mut self, drift: Point, laps: u64) -> Result<(), Error> {
        let moved = |from: i64, drift: i64| {
            let to = i128::from(from) + i128::from(drift) * i128::from(laps);
            i64::try_from(to).map_err(|_| too_far())
        };
        let (area, Point { x, y }) = (self.placed(self.sheet.area()), drift);
        let min = Point::new(moved(area.min.x, x)?, moved(area.min.y, y)?);
        let max = Point::new(moved(area.max.x, x)?, moved(area.max.y, y)?);
        check_coordinates(Bounds { min, max })?;
        self.corner = min;
        Ok(())
    }
}
