//! Many steps: to a count, to a standstill or to a repeat, within the context's limits.

use std::mem;

use super::fit::too_old;
use super::run::{FieldRun, RunEnd};
use super::small::{find_small_cycle, run_small};
use super::stencil::Stencil;
use crate::bits::Bitmap;
use crate::error::Error;
use crate::field::storage::edges::Beyond;
use crate::field::storage::state::Field;
use crate::run::Context;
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
        self.search(rule, context, RunEnd::Standstill)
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
        if goal(self) { Ok(Some(0)) } else { self.search(rule, context, RunEnd::Test(&mut goal)) }
    }

    fn search<'a>(
        &'a mut self,
        rule: &'a Stencil,
        context: &'a Context,
        end: RunEnd<'a>,
    ) -> Result<Option<u64>, Error> {
        rule.check_fit(self, 1)?;
        FieldRun::new(self, rule, end, context).search()
    }

    /// Steps to the first state that will come again at the same place, and gives its cycle.
    /// This takes twice the memory of other runs.
    pub fn find_cycle(&mut self, rule: &Stencil, context: &Context) -> Result<Cycle, Error> {
        rule.check_fit(self, 1)?;
        let no_period = || Error::Invalid("a rule without a period never repeats".into());
        let period = rule.short_period().ok_or_else(no_period)?;
        let small = find_small_cycle(self, rule, period, context);
        match small.unwrap_or_else(|| self.walk_to_cycle(rule, period, context))? {
            Search::Never(cycle) => Ok(cycle),
            Search::Found(_) => unreachable!("the search has no goal"),
        }
    }

    fn walk_to_cycle(
        &mut self,
        rule: &Stencil,
        period: u64,
        context: &Context,
    ) -> Result<Search, Error> {
        self.prepare(rule, context, WALKERS)?;
        // Comparing two states costs about as much as a step.
        let (cost, first) = (2 * self.step_cost(rule), self.clock.now());
        let stand_in = Self::new(&[Bitmap::blank(1, 1)], ".#", Beyond::Dead)?;
        let mut walker = Walker { field: mem::replace(self, stand_in), period };
        let (mut meter, mut growth) = (context.meter(cost), context.run_meter(cost, 0));
        let search = cycle::try_search(&mut walker, &mut meter, |Walker { field, .. }| {
            // The search meters each step at the first one's cost. What growth adds is counted here.
            let added = (2 * field.step_cost(rule)).saturating_sub(cost);
            growth.step_costing(added, field.clock.now() - first)?;
            field.clock.now().checked_add(1).ok_or_else(too_old)?;
            // A fresh copy of a field has no buffers.
            if field.buffers.stages.is_empty() || field.steps_in_margin(rule.influence, 1) == 0 {
                field.prepare(rule, context, WALKERS)?;
            }
            field.sweep(rule, 1, None, None)
        });
        *self = walker.field;
        search
    }
}

/// Two copies of a field are stepped to find where its cycle starts.
const WALKERS: usize = 2;

/// A field that equals another only in the same phase of one rule.
#[derive(Clone)]
struct Walker {
    field: Field,
    period: u64,
}

impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        self.field.clock.now().abs_diff(other.field.clock.now()).is_multiple_of(self.period)
            && self.field.has_same_cells(&other.field)
    }
}
