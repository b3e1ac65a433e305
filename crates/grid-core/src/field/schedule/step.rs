//! One step: each stage of the rule sweeps from one sheet to the next.

use std::mem;

use fearless_simd::Simd;

use super::stage::StageCode;
use super::stencil::Stencil;
use super::sweep::Sweep;
use crate::bits::{dispatch, low_bits};
use crate::error::Error;
use crate::field::rule::near::check_offsets;
use crate::field::storage::buffers::Buffers;
use crate::field::storage::growth::SheetSize;
use crate::field::storage::layout::Strip;
use crate::field::storage::state::Field;
use crate::run::Context;

/// The strips that the earlier stages of a step must sweep, and those that the last one must.
pub(super) type Awake<'a> = [&'a [Strip]; 2];

/// A test of the field after each step, which ends a batch of steps when it holds.
pub(super) type StopTest<'a> = &'a mut dyn FnMut(&Field) -> bool;

impl Field {
    /// Takes one step. Fails if the rule does not fit the planes, or the field outgrows 2 GiB.
    pub fn step(&mut self, rule: &Stencil) -> Result<(), Error> {
        rule.check_fit(self, 1)?;
        let context = Context::new();
        self.prepare(rule, &context, 1)?;
        // One step has no budget of its own, but counts against that of a skip around it.
        let _ = context.run_meter(self.step_cost(rule), 1).step();
        self.sweep(rule, 1, None, None).map(drop)
    }

    /// Gets the sheet and the buffers ready for a step. The memory limit must cover `runs` such runs
    /// at once.
    pub(super) fn prepare(
        &mut self,
        rule: &Stencil,
        context: &Context,
        runs: usize,
    ) -> Result<(), Error> {
        let planes = self.sheet.planes;
        let check = |size: SheetSize| {
            context.check_memory(rule.bytes_held(planes, size).saturating_mul(runs))
        };
        self.make_room(rule.influence, &check)?;
        check(self.size())?;
        let stages = rule.stages.iter().enumerate();
        let stages = stages.map(|(index, stage)| (&stage.reads, rule.planes_after(index, planes)));
        self.buffers.prepare(&self.sheet, self.edges, stages, rule.first_constant_plane());
        self.clock.start_run(rule.period);
        Ok(())
    }

    /// Takes up to `steps` steps, for which the field is prepared. Says whether `stop` ended them.
    pub(super) fn sweep(
        &mut self,
        rule: &Stencil,
        steps: u64,
        awake: Option<Awake>,
        mut stop: Option<StopTest>,
    ) -> Result<bool, Error> {
        self.use_margin(rule.influence, steps);
        let probed = rule.short_period().is_some();
        if let ([stage], None, None, true) = (&rule.stages[..], awake, &stop, probed)
            && (!self.edges.endless || self.sheet.background == 0 && stage.keeps_empty)
            && stage.planes_out >= self.buffers.constant_from
        {
            self.sweep_plainly(&*stage.code, steps);
            return Ok(false);
        }
        dispatch!(simd => {
            for _ in 0..steps {
                self.sweep_stages(simd, rule, awake);
                if !probed {
                    check_offsets()?;
                }
                if let Some((_, next)) = self.buffers.stages.last_mut() {
                    mem::swap(&mut self.sheet, next);
                }
                self.clock.tick(1);
                if stop.as_mut().is_some_and(|stop| stop(self)) {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Takes steps of one stage that need only ghosts and a sweep. On a small field, the checks of
    /// other steps would take a tenth of the time.
    fn sweep_plainly(&mut self, code: &dyn StageCode, steps: u64) {
        let Buffers { stages, scratch, .. } = &mut self.buffers;
        let ((ghosts, next), first) = (&mut stages[0], self.clock.now());
        next.background = self.sheet.background;
        dispatch!(simd => {
            let (mut from, mut to) = (&mut self.sheet, &mut *next);
            for step in first..first + steps {
                ghosts.refresh(simd, from);
                code.sweep(&mut Sweep { step, from, to, strips: &from.layout.strips, scratch });
                mem::swap(&mut from, &mut to);
            }
        });
        if steps % 2 == 1 {
            mem::swap(&mut self.sheet, next);
        }
        self.clock.tick(steps);
    }

    /// Leaves the next state in the last buffer.
    #[inline(always)]
    fn sweep_stages(&mut self, simd: impl Simd, rule: &Stencil, awake: Option<Awake>) {
        let Buffers { stages: buffers, scratch, constant_from } = &mut self.buffers;
        let (mut from, step) = (&mut self.sheet, self.clock.now());
        for (index, (stage, (ghosts, to))) in rule.stages.iter().zip(buffers).enumerate() {
            if self.edges.endless {
                to.background = match from.background {
                    0 if stage.keeps_empty => 0,
                    before => {
                        let left_off = low_bits(to.planes) & !low_bits(stage.planes_out);
                        stage.code.probe(step, before).background | before & left_off
                    }
                };
            }
            ghosts.refresh(simd, from);
            let last = index + 1 == rule.stages.len();
            let strips = awake.map_or(&from.layout.strips[..], |awake| awake[usize::from(last)]);
            stage.code.sweep(&mut Sweep { step, from, to, strips, scratch });
            if stage.planes_out < *constant_from {
                to.copy_planes(from, stage.planes_out..to.planes.min(*constant_from), strips);
            }
            from = to;
        }
    }
}
