//! A run of many steps on a [`SmallField`], which stays in registers.

use std::ops::ControlFlow::{self, Continue};

use super::registers::SmallField;
use super::stage::Stage;
use super::stencil::Stencil;
use crate::bits::Packed;
use crate::error::Error;
use crate::field::rule::near::check_offsets;
use crate::field::storage::state::{Field, Layer};
use crate::run::cycle::{self, Search};
use crate::run::orbit::{Orbit, Pace, drive};
use crate::run::{Context, Meter};

/// The most steps between two looks at the meter.
const BATCH: u64 = 1 << 16;
/// About the nanoseconds of a step that is taken by itself.
const SINGLE_STEP_COST: u64 = 30;
/// A rule that costs more may have a large table, which only vectors look up quickly.
const MOST_LINE_COST: u64 = 24;

/// Takes `steps` steps, skipping cycles, and adds up the cells of `counted` after each. Gives `None`
/// unless the field and the rule are small enough.
pub(super) fn run_small(
    field: &mut Field,
    rule: &Stencil,
    steps: u64,
    counted: Option<Layer>,
    context: &Context,
) -> Option<Result<u128, Error>> {
    let counted = match counted {
        None => None,
        Some(Layer::Plane(plane)) => Some(plane),
        Some(Layer::Blank) => return None,
    };
    let (cells, stage) = in_registers(field, rule, counted)?;
    let meter = context.run_meter(field.step_cost(rule), steps);
    let mut run = SmallRun { first: cells.step, cells, stage, period: rule.period, steps, meter };
    // The steps compare as they go, so a batch can be long.
    let pace = Pace { interval: BATCH, first: 16, eager_until: 0, sparing: false };
    let ended = drive(&mut run, steps, Some(pace));
    // After a look too far, the cells mean nothing.
    Some(check_offsets().and_then(|()| {
        field.clock.start_run(rule.period);
        run.cells.copy_to(field);
        ended.map(|_| run.cells.total)
    }))
}

/// Like [`Field::find_cycle`], for a rule of this `period`. Gives `None` unless the field and the rule
/// are small enough.
pub(super) fn find_small_cycle(
    field: &mut Field,
    rule: &Stencil,
    period: u64,
    context: &Context,
) -> Option<Result<Search, Error>> {
    let (cells, stage) =
        in_registers(field, rule, None).filter(|(cells, _)| cells.step < u64::MAX / 2)?;
    let mut walker = SmallWalker { cells, period };
    let search = cycle::search(&mut walker, &mut context.meter(SINGLE_STEP_COST), |walker| {
        stage.code.sweep_small(&mut walker.cells, 1);
        false
    });
    field.clock.start_run(period);
    walker.cells.copy_to(field);
    Some(search)
}

fn in_registers<'a>(
    field: &Field,
    rule: &'a Stencil,
    counted: Option<usize>,
) -> Option<(SmallField, &'a Stage)> {
    match &rule.stages[..] {
        [stage] if !rule.far_reaching && stage.line_cost <= MOST_LINE_COST => {
            Some((SmallField::new(field, rule.influence.reach, counted)?, stage))
        }
        _ => None,
    }
}

/// A [`SmallField`] that equals another only in the same phase of its rule.
#[derive(Clone)]
struct SmallWalker {
    cells: SmallField,
    period: u64,
}

impl PartialEq for SmallWalker {
    fn eq(&self, other: &Self) -> bool {
        self.cells.planes == other.cells.planes
            && self.cells.step.abs_diff(other.cells.step).is_multiple_of(self.period)
    }
}

/// A [`SmallField`] while it is being stepped.
struct SmallRun<'a> {
    cells: SmallField,
    stage: &'a Stage,
    period: u64,
    /// The field's step when the run began.
    first: u64,
    steps: u64,
    meter: Meter<'a>,
}

/// The planes, the step and the count at an earlier time.
struct SmallCheckpoint {
    planes: Vec<Packed>,
    step: u64,
    total: u128,
}

impl Orbit for SmallRun<'_> {
    type Checkpoint = SmallCheckpoint;

    fn done(&self) -> u64 {
        self.cells.step - self.first
    }

    fn advance(
        &mut self,
        until: u64,
        checkpoint: Option<&SmallCheckpoint>,
    ) -> Result<ControlFlow<()>, Error> {
        let done = self.done();
        self.meter.set_remaining(self.steps - done);
        if let Some(checkpoint) = checkpoint {
            self.cells.awaited.copy_from_slice(&checkpoint.planes);
        }
        self.stage.code.sweep_small(&mut self.cells, BATCH.min(until - done));
        self.meter.step_costing((self.done() - done) * self.stage.line_cost, done)?;
        Ok(Continue(()))
    }

    fn save(&self, checkpoint: &mut Option<SmallCheckpoint>) {
        let SmallField { ref planes, step, total, .. } = self.cells;
        *checkpoint = Some(SmallCheckpoint { planes: planes.clone(), step, total });
    }

    fn is_back_at(&mut self, earlier: &SmallCheckpoint) -> bool {
        self.cells.planes == earlier.planes
            && (self.cells.step - earlier.step).is_multiple_of(self.period)
    }

    fn close_cycle(
        &mut self,
        earlier: SmallCheckpoint,
        length: u64,
    ) -> Result<ControlFlow<()>, Error> {
        let laps = (self.steps - self.done()) / length;
        self.cells.total += u128::from(laps) * (self.cells.total - earlier.total);
        self.cells.step += laps * length;
        self.meter.extend_for_cycle();
        Ok(Continue(()))
    }
}
