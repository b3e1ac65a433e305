//! Runs of many steps on a [`SmallField`], which stays in registers.

use super::registers::SmallField;
use super::stencil::Stencil;
use crate::error::Error;
use crate::field::storage::reach::PlaneSet;
use crate::field::storage::state::{Field, Layer};
use crate::run::Context;
use crate::run::clock::Clockless;
use crate::run::cycle::{self, Search};

/// The steps between two looks for a cycle, each of which costs as much as a few steps.
const BATCH: u64 = 64;
/// The default budget covers any shorter run. A run this long may need its cycle, so it looks after
/// every step: in batches it might have to go round the cycle many times before it noticed.
const LONG_RUN: u64 = 1 << 28;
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
    // The cells in no plane are all the cells but those that are in some.
    let planes = counted.map(|layer| if let Layer::Plane(plane) = layer { 1 << plane } else { !0 });
    let all = u128::from(steps) * (field.sheet.layout.width * field.sheet.layout.height) as u128;
    let batch = if steps < LONG_RUN { BATCH } else { 1 };
    in_registers(field, rule, planes, |cells| {
        let last = cells.step + steps;
        let mut meter = context.run_meter(batch * rule.stages[0].line_cost, steps / batch);
        let batches = cycle::total_with(Clockless, cells, steps / batch, &mut meter, |cells| {
            sweep(rule, cells, batch)
        })?;
        // The count has not moved with the skipped batches.
        cells.step = last - steps % batch;
        meter.spend(steps % batch * rule.stages[0].line_cost)?;
        let total = batches + u128::from(sweep(rule, cells, steps % batch)?);
        Ok(if counted == Some(Layer::Blank) { all - total } else { total })
    })
}

/// Like [`Field::find_cycle`]. Gives `None` unless the field and the rule are small enough.
pub(super) fn find_small_cycle(
    field: &mut Field,
    rule: &Stencil,
    context: &Context,
) -> Option<Result<Search, Error>> {
    // Nothing here checks the field's age, so it must be far from its limit.
    field.clock.now().checked_mul(2)?;
    in_registers(field, rule, None, |cells| {
        let mut meter = context.meter(SINGLE_STEP_COST);
        cycle::search_with(Clockless, cells, &mut meter, |cells| {
            sweep(rule, cells, 1).map(|_| false)
        })
    })
}

/// Does `work` on a copy of the field in registers, if it fits, and copies the cells back.
fn in_registers<T>(
    field: &mut Field,
    rule: &Stencil,
    counted: Option<PlaneSet>,
    work: impl FnOnce(&mut SmallField) -> T,
) -> Option<T> {
    if rule.stages.len() > 1 || rule.far_reaching || rule.stages[0].line_cost > MOST_LINE_COST {
        return None;
    }
    let mut cells = SmallField::new(field, rule.influence.reach, rule.period, counted)?;
    let result = work(&mut cells);
    field.clock.start_run(rule.period);
    cells.copy_to(field);
    Some(result)
}

/// Takes `steps` steps, and gives the cells counted.
fn sweep(rule: &Stencil, cells: &mut SmallField, steps: u64) -> Result<u64, Error> {
    rule.check_offsets(cells.step, steps)?;
    Ok(rule.stages[0].code.sweep_small(cells, steps))
}
