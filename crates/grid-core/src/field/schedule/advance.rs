//! Many steps: to a count, to a standstill or to a repeat, within the context's limits.

use super::repeats::Repeats;
use super::run::Run;
use super::stencil::Stencil;
use crate::error::Error;
use crate::field::Field;
use crate::geometry::Point;
use crate::run::Context;
use crate::run::cycle::{self, Cycle, Search};

/// Each of these fails if the rule does not fit the planes, or the context's budget or memory runs
/// out. The field is then still whole, at the step that [`steps`](Self::steps) gives.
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
    /// Gives `None` if the field repeats without ever standing still. Under a rule that depends on
    /// the step, a later step may change the field again.
    pub fn settle(&mut self, rule: &Stencil, context: &Context) -> Result<Option<u64>, Error> {
        self.search(rule, context, Goal::Standstill)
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
        if goal(self) { Ok(Some(0)) } else { self.search(rule, context, Goal::Test(&mut goal)) }
    }

    fn search(
        &mut self,
        rule: &Stencil,
        context: &Context,
        mut goal: Goal,
    ) -> Result<Option<u64>, Error> {
        let mut repeats = Repeats::new(self, rule).map(Repeats::sparing);
        let mut run = Run::new(self, rule, None, context)?;
        loop {
            let changed = run.steps(1)?;
            let met = match &mut goal {
                Goal::Standstill => !changed.unwrap_or_else(|| run.field.changed()),
                Goal::Test(test) => test(run.field),
            };
            if met {
                return Ok(Some(run.done));
            }
            if let Some(repeat) = repeats.as_mut().and_then(|all| all.look(run.field, run.done, 0))
            {
                // What drifts never stands still, but may yet pass a test of its place.
                if repeat.drift == Point::ORIGIN || matches!(goal, Goal::Standstill) {
                    return Ok(None);
                }
                repeats = None;
            }
        }
    }

    /// Steps to the first state that will come again at the same place, and gives its cycle.
    pub fn find_cycle(&mut self, rule: &Stencil, context: &Context) -> Result<Cycle, Error> {
        self.check_fit(rule)?;
        let no_period = || Error::Invalid("a rule without a period never repeats".into());
        let period = rule.period.ok_or_else(no_period)?;
        let (mut state, mut failure) = ((self.clone(), self.steps % period), None);
        // Comparing two states costs about as much as a step.
        let (cost, first) = (2 * self.step_cost(rule), self.steps);
        let mut growth = context.run_meter(cost, 0);
        let search = cycle::search(&mut state, &mut context.meter(cost), |(field, phase)| {
            // The search meters each step at the first one's cost. What growth adds is counted here.
            let added = growth.step_costing(
                (2 * field.step_cost(rule)).saturating_sub(cost),
                field.steps - first,
            );
            failure = added.and_then(|()| field.prepare(rule, context)).err();
            if failure.is_none() {
                field.sweep(rule, 1, None);
                *phase = field.steps % period;
            }
            failure.is_some()
        });
        *self = state.0;
        match (search?, failure) {
            (Search::Never(cycle), None) => Ok(cycle),
            (_, failure) => Err(failure.expect("only a failure ends the search")),
        }
    }

    fn changed(&self) -> bool {
        let before = self.buffers.previous();
        before.background != self.sheet.background
            || self.sheet.differs(before, &self.sheet.layout.strips)
    }
}

enum Goal<'a> {
    Standstill,
    Test(&'a mut dyn FnMut(&Field) -> bool),
}
