//! One step: each stage of the rule sweeps from one sheet to the next.

use std::mem;

use fearless_simd::Simd;

use super::stencil::{MOST_PLANES, Stencil};
use super::sweep::Sweep;
use crate::bits::{dispatch, low_bits};
use crate::error::Error;
use crate::field::storage::ghosts::Ghosts;
use crate::field::storage::growth::check_memory;
use crate::field::storage::layout::Strip;
use crate::field::storage::sheet::Sheet;
use crate::field::{Beyond, Field};
use crate::run::Context;

/// What each stage needs to run. After a step, the last sheet holds the state before it.
#[derive(Default)]
pub(in crate::field) struct Buffers {
    /// The ghosts of the sheet that a stage reads, and the sheet that it writes.
    stages: Vec<(Ghosts, Sheet)>,
    /// The planes from this one on are the same in the last sheet as in the field.
    constant_from: usize,
}

/// Buffers are made when a step needs them, so a copy of a field has none.
impl Clone for Buffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Buffers {
    pub fn forget_constant_planes(&mut self) {
        self.constant_from = MOST_PLANES;
    }

    pub fn next_mut(&mut self) -> Option<&mut Sheet> {
        self.stages.last_mut().map(|(_, sheet)| sheet)
    }

    pub fn previous(&self) -> &Sheet {
        &self.stages.last().expect("a step has been taken").1
    }
}

impl Stencil {
    /// The planes that the stage after this one reads, or that the field has.
    fn planes_after(&self, stage: usize) -> usize {
        self.stages.get(stage + 1).unwrap_or(&self.stages[0]).planes_in
    }

    /// The planes in memory during a run on a field of `planes`, with a copy for finding cycles.
    pub(in crate::field) fn planes_held(&self, planes: usize) -> usize {
        2 * planes + self.stages.iter().map(|stage| stage.planes_in).sum::<usize>()
    }
}

impl Field {
    /// Takes one step. Fails if the rule does not fit the planes, or the field outgrows 2 GiB.
    pub fn step(&mut self, rule: &Stencil) -> Result<(), Error> {
        self.check_fit(rule)?;
        self.steps_after(1)?;
        self.prepare(rule, &Context::new())?;
        self.sweep(rule, 1, None);
        Ok(())
    }

    pub(in crate::field) fn check_fit(&self, rule: &Stencil) -> Result<(), Error> {
        let (planes, first) = (self.sheet.planes, rule.stages[0].planes_in);
        if first != planes {
            let reason = format!("the rule reads {first} planes, but the field has {planes}");
            return Err(Error::Invalid(reason));
        }
        for (index, stage) in rule.stages.iter().enumerate() {
            let (wanted, given) = (rule.planes_after(index), stage.planes_out);
            if !(given..=given.max(stage.planes_in)).contains(&wanted) {
                let number = index + 1;
                let reason = format!(
                    "stage {number} of the rule gives {given} planes, where {wanted} are needed"
                );
                return Err(Error::Invalid(reason));
            }
        }
        if rule.far_sighted && self.beyond != Beyond::Dead {
            return Err(Error::Invalid("lines of sight need a field with dead edges".into()));
        }
        Ok(())
    }

    pub(in crate::field) fn steps_after(&self, more: u64) -> Result<u64, Error> {
        self.steps.checked_add(more).ok_or_else(|| Error::limit("a field's age", "2^64 steps"))
    }

    /// Gets the sheet and the buffers ready for a step.
    pub(in crate::field) fn prepare(
        &mut self,
        rule: &Stencil,
        context: &Context,
    ) -> Result<(), Error> {
        self.make_room(rule, context)?;
        let made = &self.buffers.stages;
        let changing = if let [only] = &rule.stages[..] { only.planes_out } else { MOST_PLANES };
        let fitting = made.len() == rule.stages.len()
            && made
                .iter()
                .zip(&rule.stages)
                .all(|((ghosts, _), stage)| ghosts.reads == stage.reads)
            && made
                .iter()
                .zip(&rule.stages[1..])
                .all(|((_, sheet), next)| sheet.planes == next.planes_in)
            && self.buffers.constant_from.min(self.sheet.planes) <= changing;
        if !fitting {
            self.make_buffers(rule, context)?;
        }
        self.buffers.constant_from = changing;
        Ok(())
    }

    fn make_buffers(&mut self, rule: &Stencil, context: &Context) -> Result<(), Error> {
        let Sheet { ref layout, planes, .. } = self.sheet;
        check_memory(layout.lines(), rule.planes_held(planes), context)?;
        self.buffers.stages.clear();
        for (index, stage) in rule.stages.iter().enumerate() {
            let sheet = match index + 1 == rule.stages.len() {
                true => self.sheet.clone(),
                false => Sheet::new(layout.clone(), rule.planes_after(index), 0),
            };
            let ghosts = Ghosts::new(layout, stage.planes_in, self.beyond, stage.reads);
            self.buffers.stages.push((ghosts, sheet));
        }
        Ok(())
    }

    /// Takes `steps` steps, for which the field is prepared. `awake` is the strips for the earlier
    /// stages and those for the last, if not all.
    pub(in crate::field) fn sweep(
        &mut self,
        rule: &Stencil,
        steps: u64,
        awake: Option<[&[Strip]; 2]>,
    ) {
        self.use_margin(rule, steps);
        dispatch!(simd => for _ in 0..steps {
            self.sweep_stages(simd, rule, awake);
        });
    }

    #[inline(always)]
    fn sweep_stages(&mut self, simd: impl Simd, rule: &Stencil, awake: Option<[&[Strip]; 2]>) {
        let mut from = &mut self.sheet;
        for (index, (stage, (ghosts, to))) in
            rule.stages.iter().zip(&mut self.buffers.stages).enumerate()
        {
            let last = index + 1 == rule.stages.len();
            if self.beyond == Beyond::Endless {
                to.background = match from.background {
                    0 if stage.keeps_empty => 0,
                    before => stage.pass.probe(self.steps, before).background,
                };
                to.background |=
                    from.background & low_bits(to.planes) & !low_bits(stage.planes_out);
            }
            ghosts.refresh(simd, from);
            let strips = awake.map_or(&from.layout.strips[..], |awake| awake[usize::from(last)]);
            stage.pass.sweep(&mut Sweep { step: self.steps, from, to, strips });
            // A lone stage finds its constant planes in both sheets already.
            if stage.planes_out < to.planes && rule.stages.len() > 1 {
                to.copy_planes(from, stage.planes_out, strips);
            }
            from = to;
        }
        if let Some((_, next)) = self.buffers.stages.last_mut() {
            mem::swap(&mut self.sheet, next);
        }
        self.steps += 1;
    }
}
