//! One step: each stage of the rule sweeps from one sheet to the next.

use std::mem;

use fearless_simd::Simd;

use super::stage::StageCode;
use super::stencil::Stencil;
use super::sweep::Sweep;
use crate::bits::{dispatch, low_bits};
use crate::error::Error;
use crate::field::storage::buffers::Buffers;
use crate::field::storage::growth::SheetSize;
use crate::field::storage::layout::Strip;
use crate::field::storage::state::Field;
use crate::run::{Context, inspection};

/// The strips that the earlier stages of a step must sweep, and those that the last one must.
pub(super) type Awake<'a> = &'a [Vec<Strip>; 2];

/// A test of the field after each step, which ends a batch of steps when it holds.
pub(super) type StopTest<'a> = &'a mut dyn FnMut(&Field) -> bool;

impl Field {
    /// Takes one step. Fails if the rule does not fit the planes, or the field outgrows 2 GiB.
    pub fn step(&mut self, rule: &Stencil) -> Result<(), Error> {
        rule.check_fit(self, 1)?;
        self.prepare(rule, &Context::new(), 1)?;
        // One step has no budget of its own, but counts against that of a repetition around it.
        let work = self.step_cost(rule);
        self.step_work = self.step_work.saturating_add(work);
        inspection::note_step(work);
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
        let stages =
            stages.map(|(index, stage)| (&stage.found.reads, rule.planes_after(index, planes)));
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
        if let ([stage], None, None, Some(_)) =
            (&rule.stages[..], awake, &stop, rule.short_period())
            && (!self.edges.endless || self.sheet.background == 0 && stage.keeps_empty)
            && stage.found.planes >= self.buffers.constant_from
        {
            rule.check_offsets(self.clock.now(), steps)?;
            self.sweep_plainly(&*stage.code, steps);
            return Ok(false);
        }
        dispatch!(simd => {
            for _ in 0..steps {
                rule.check_offsets(self.clock.now(), 1)?;
                self.sweep_stages(simd, rule, awake);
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
        let ((ghosts, next), first) = (&mut self.buffers.stages[0], self.clock.now());
        next.background = self.sheet.background;
        dispatch!(simd => {
            let (mut from, mut to) = (&mut self.sheet, &mut *next);
            for step in first..first + steps {
                ghosts.refresh(simd, from);
                code.sweep(&mut Sweep { step, from, to, strips: &from.layout.strips });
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
        let Buffers { stages: buffers, constant_from } = &mut self.buffers;
        let (mut from, step) = (&mut self.sheet, self.clock.now());
        for (index, (stage, (ghosts, to))) in rule.stages.iter().zip(buffers).enumerate() {
            if self.edges.endless {
                to.background = match from.background {
                    0 if stage.keeps_empty => 0,
                    before => {
                        let left_off = low_bits(to.planes) & !low_bits(stage.found.planes);
                        stage.code.probe(step..step + 1, before).background | before & left_off
                    }
                };
            }
            ghosts.refresh(simd, from);
            let last = index + 1 == rule.stages.len();
            let strips = awake.map_or(&from.layout.strips[..], |awake| &awake[usize::from(last)]);
            stage.code.sweep(&mut Sweep { step, from, to, strips });
            if stage.found.planes < *constant_from {
                to.copy_planes(from, stage.found.planes..to.planes.min(*constant_from), strips);
            }
            from = to;
        }
    }
}
