//! Many steps: to a count, to a standstill or to a repeat, within the context's limits.

use std::mem;

use super::fit::too_old;
use super::run::{FieldRun, RunEnd};
use super::small::{find_small_cycle, run_small};
use super::stencil::Stencil;
use crate::error::Error;
use crate::field::storage::state::Field;
use crate::run::Context;
use crate::run::clock::Clocks;
use crate::run::cycle::{self, Cycle, Search};

/// Each of these fails if the rule does not fit the planes, or the context's budget or memory runs
/// out. The field is then still whole, at the step that [`steps`](Self::steps) gives.
impl Field {
    /// Takes `steps` steps, skipping cycles, those that drift included.
    pub fn advance(&mut self, rule: &Stencil, steps: u64, context: &Context) -> Result<(), Error> {
        self.run(rule, steps, None, context).map(drop)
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
    pub fn total(
        &mut self,
        rule: &Stencil,
        steps: u64,
        symbol: char,
        context: &Context,
    ) -> Result<u128, Error> {
        self.run(rule, steps, Some(symbol), context)
    }

    fn run(
        &mut self,
        rule: &Stencil,
        steps: u64,
        counted: Option<char>,
        context: &Context,
    ) -> Result<u128, Error> {
        let layer = counted.map(|symbol| self.layer(symbol)).transpose()?;
        rule.check_fit(self, steps)?;
        run_small(self, rule, steps, layer, context).unwrap_or_else(|| {
            FieldRun::new(self, rule, RunEnd::Steps(steps, counted), context).total(steps)
        })
    }

    /// Steps until one step changes nothing, and gives that step's number, counted from 1.
    /// Gives `None` if the field repeats without ever standing still. Under a rule that depends on
    /// the step, a later step may change the field again.
    pub fn settle(&mut self, rule: &Stencil, context: &Context) -> Result<Option<u64>, Error> {
        FieldRun::new(self, rule, RunEnd::Standstill, context).search()
    }

    /// Steps until `goal` holds, and gives the steps taken: 0 if it holds already. Gives `None` if
    /// the field comes back to an earlier state, at the same place, without meeting it.
    ///
    /// ```
    /// use grid_core::{Beyond, Context, Field, Point, stencil};
    ///
    /// stencil! {
    ///     fn seep([water, rock]) {
    ///         [(water.here | water.north() | water.west() | water.east()) & !rock.here]
    ///     }
    /// }
    ///
    /// let (mut cave, context) = (Field::parse("~..\n##.\n.#.", ".~#", Beyond::Dead)?, Context::new());
    /// let wet = |x, y| move |cave: &Field| cave.get('~', Point::new(x, y));
    /// assert_eq!(cave.advance_until(&seep(), &context, wet(2, 2))?, Some(4));
    /// assert_eq!(cave.advance_until(&seep(), &context, wet(0, 2))?, None);
    /// # anyhow::Ok(())
    /// ```
    pub fn advance_until(
        &mut self,
        rule: &Stencil,
        context: &Context,
        mut goal: impl FnMut(&Self) -> bool,
    ) -> Result<Option<u64>, Error> {
        if goal(self) {
            return Ok(Some(0));
        }
        FieldRun::new(self, rule, RunEnd::Test(&mut goal), context).search()
    }

    /// Steps to the first state that will come again at the same place, and gives its cycle.
    /// This takes twice the memory of other runs.
    pub fn find_cycle(&mut self, rule: &Stencil, context: &Context) -> Result<Cycle, Error> {
        rule.check_fit(self, 1)?;
        if rule.period == 0 {
            let reason = "a rule with `step % _`, or a period past 2^64, never repeats";
            return Err(Error::Invalid(reason.into()));
        }
        let small = find_small_cycle(self, rule, context);
        let search = small.unwrap_or_else(|| self.walk_to_cycle(rule, context))?;
        let Search::Never(cycle) = search else { unreachable!("the search has no goal") };
        Ok(cycle)
    }

    fn walk_to_cycle(&mut self, rule: &Stencil, context: &Context) -> Result<Search, Error> {
        self.prepare(rule, context, WALKERS)?;
        // Comparing two states costs about as much as a step.
        let (cost, first) = (2 * self.step_cost(rule), self.clock.now());
        let (mut meter, mut growth) = (context.meter(cost), context.run_meter(cost, 0));
        cycle::search_with(OwnClock { period: Some(rule.period) }, self, &mut meter, |field| {
            // The search meters each step at the first one's cost. What growth adds is counted here.
            let added = (2 * field.step_cost(rule)).saturating_sub(cost);
            growth.step_costing(added, field.clock.now() - first)?;
            field.clock.now().checked_add(1).ok_or_else(too_old)?;
            // A fresh copy of a field has no buffers.
            if field.buffers.stages.is_empty() || field.steps_in_margin(rule.influence, 1) == 0 {
                field.prepare(rule, context, WALKERS)?;
            }
            field.sweep(rule, 1, None, None)
        })
    }

    /// Calls `round` so many times, skipping cycles. A round is any mixture of runs and edits.
    ///
    /// What it does may depend on the field's cells, but on nothing else that changes. A cycle closes
    /// when the cells are the same at the same place, and the rules are in the same phase.
    /// [`steps`](Self::steps) includes the skipped steps. Pass `context` to the runs in a round too,
    /// and they all share its budget.
    ///
    /// ```
    /// use grid_core::{Beyond, Context, Field, Point, stencil};
    ///
    /// stencil! {
    ///     fn blow([dust]) { [dust.west()] }
    /// }
    ///
    /// // After every three steps of wind, somebody sweeps the first cell.
    /// let (mut ring, context) = (Field::parse("#......", ".#", Beyond::Torus)?, Context::new());
    /// ring.repeat(1_000_000_000, &context, |ring| {
    ///     ring.advance(&blow(), 3, &context)?;
    ///     ring.put('.', Point::ORIGIN)
    /// })?;
    /// assert_eq!((ring.population('#')?, ring.steps()), (0, 3_000_000_000));
    /// # anyhow::Ok(())
    /// ```
    pub fn repeat(
        &mut self,
        rounds: u64,
        context: &Context,
        mut round: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The runs of a round count by themselves. This is the work of its edits and its comparison.
        let mut meter = context.run_meter(100 + (self.sheet.lines.len() as u64), rounds);
        let clocks = OwnClock { period: None };
        cycle::total_with(clocks, self, rounds, &mut meter, |field| round(field).map(|()| 0))
            .map(drop)
    }
}

/// Two copies of a field are stepped to find where its cycle starts.
const WALKERS: usize = 2;

/// The [`Clocks`] of a state that is just a field.
struct OwnClock {
    /// The period of the one rule that runs. Without it, the clock knows which rules have run.
    period: Option<u64>,
}

impl Clocks<Field> for OwnClock {
    fn are_same(&self, later: &Field, earlier: &Field) -> bool {
        let in_phase = match self.period {
            Some(period) => later.clock.now().abs_diff(earlier.clock.now()).is_multiple_of(period),
            None => later.clock.is_in_phase_with(&earlier.clock),
        };
        in_phase && later.has_same_cells(earlier)
    }

    fn skip_laps(&mut self, field: &mut Field, earlier: &Field, laps: u64) -> u64 {
        // One lap is left to run, in case it replaces the field by a new one, whose count starts anew.
        let (laps, steps) =
            (laps.saturating_sub(1), field.clock.now().saturating_sub(earlier.clock.now()));
        field.clock = field.clock.after_laps(laps, steps);
        laps
    }

    fn take_step_work(&mut self, field: &mut Field) -> u64 {
        mem::take(&mut field.step_work)
    }
}
