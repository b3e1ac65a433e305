//! Runs a small field with dead edges in registers, 128 bits to a plane.
//!
//! It has a layout of its own because such a step takes a few nanoseconds, where merely starting
//! a sweep takes about fifty.

use super::stencil::Stencil;
use crate::bits::{Packed, Word};
use crate::error::Error;
use crate::field::rule::formula::{Formula, Output};
use crate::field::rule::near::Near;
use crate::field::storage::layout::Layout;
use crate::field::{Beyond, Field};
use crate::run::Meter;

/// The most steps between two looks at the meter.
const BATCH: u64 = 1 << 16;
/// A rule that costs more may have a large table, which only vectors look up quickly.
const MOST_LINE_COST: u64 = 24;

/// Rows lie one after another, with at least as many clear bits between them as the rule reaches.
pub(in crate::field) struct SmallField {
    /// The bits from one row to the next, which is even.
    stride: usize,
    inside: Packed,
    planes: Vec<Packed>,
    /// A batch of steps ends early when it comes to this state.
    earlier: Vec<Packed>,
    step: u64,
    counted: Option<usize>,
    /// The populations of the counted plane so far.
    total: u128,
}

impl SmallField {
    /// `None` unless the field fits, and the rule can run here.
    pub fn new(field: &Field, rule: &Stencil, counted: Option<usize>) -> Option<Self> {
        let Layout { width, height, .. } = *field.sheet.layout;
        let simple = matches!(&rule.stages[..], [stage] if stage.line_cost <= MOST_LINE_COST);
        let alone = height == 1 && rule.reach.y == 0;
        let stride = (width + if alone { 0 } else { rule.reach.x }).next_multiple_of(2);
        let fits = stride.saturating_mul(height) <= 128 && (alone || stride <= 64);
        if !(field.beyond == Beyond::Dead && simple && fits) {
            return None;
        }
        let pack = |word: &dyn Fn(usize, usize) -> u64| {
            let row = |y| u128::from(word(1, y)) << 64 | u128::from(word(0, y));
            Packed::new((0..height).fold(0, |all, y| all | row(y) << (y * stride)))
        };
        let plane = |plane| pack(&|word, y| field.sheet.word(plane, word, y));
        let planes: Vec<_> = (0..field.sheet.planes).map(plane).collect();
        let inside = pack(&|word, _| field.sheet.layout.cells_of(word));
        Some(Self {
            stride,
            inside,
            earlier: planes.clone(),
            planes,
            step: field.steps,
            counted,
            total: 0,
        })
    }

    /// Takes `steps` steps, skipping cycles by Brent's method, and gives the total.
    pub fn advance(
        &mut self,
        rule: &Stencil,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<u128, Error> {
        let (stage, first, last) = (&rule.stages[0], self.step, self.step + steps);
        let (mut earlier_step, mut earlier_total, mut wait) = (first, 0, 16_u64);
        while self.step < last {
            meter.set_remaining(last - self.step);
            let (before, renewal) = (self.step, earlier_step.saturating_add(wait));
            stage.pass.sweep_small(self, BATCH.min(last.min(renewal) - before));
            let work = (self.step - before) * stage.line_cost;
            meter.step_costing(work, before - first)?;

            let lap = self.step - earlier_step;
            if self.planes == self.earlier
                && rule.period.is_some_and(|period| lap.is_multiple_of(period))
            {
                let laps = (last - self.step) / lap;
                self.total += u128::from(laps) * (self.total - earlier_total);
                self.step += laps * lap;
                meter.extend(lap);
            } else if self.step < renewal {
                continue;
            }
            self.earlier.clone_from(&self.planes);
            (earlier_step, earlier_total, wait) = (self.step, self.total, wait.saturating_mul(2));
        }
        Ok(self.total)
    }

    pub fn copy_to(&self, field: &mut Field) {
        let Layout { width, height, .. } = *field.sheet.layout;
        for (plane, cells) in self.planes.iter().map(|plane| plane.cells()).enumerate() {
            for (y, word) in itertools::iproduct!(0..height, 0..width.div_ceil(64)) {
                let bits = (cells >> (y * self.stride + 64 * word)) as u64;
                *field.sheet.word_mut(plane, word, y) = bits & field.sheet.layout.cells_of(word);
            }
        }
        field.buffers.forget_constant_planes();
        field.steps = self.step;
    }

    /// Takes up to `steps` steps. This alone is compiled for each rule.
    pub fn sweep<F: Formula<N>, const N: usize>(&mut self, formula: &F, steps: u64) {
        // Counting bits is one instruction only from this level on.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::bits::level().as_avx2() {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.sweep_inlined(formula, steps),
            );
        }
        self.sweep_inlined(formula, steps);
    }

    #[inline(always)]
    fn sweep_inlined<F: Formula<N>, const N: usize>(&mut self, formula: &F, steps: u64) {
        let (pairs, inside, last) = (self.stride as u32 / 2, self.inside, self.step + steps);
        let mut planes = F::each_plane(|plane| self.planes[plane]);
        let earlier = F::each_plane(|plane| self.earlier[plane]);
        let (mut step, mut total, counted) = (self.step, 0, self.counted);
        while step < last {
            let near = F::each_plane(
                #[inline(always)]
                |plane| {
                    let [above, below] = planes[plane].around(pairs);
                    Near::new([
                        above.around(pairs)[0],
                        above,
                        planes[plane],
                        below,
                        below.around(pairs)[1],
                    ])
                },
            );
            F::apply(formula, &near, step, &mut planes);
            planes = F::each_plane(|plane| planes[plane] & inside);
            step += 1;
            if let Some(counted) = counted {
                let chosen = F::each_plane(|plane| planes[plane].when(N == 1 || plane == counted));
                total +=
                    chosen.iter().fold(Packed::default(), |all, &cells| all | cells).population();
            }
            if planes[0].may_equal(earlier[0]) {
                std::hint::cold_path();
                if planes == earlier {
                    break;
                }
            }
        }
        self.planes.copy_from_slice(&planes);
        (self.step, self.total) = (step, self.total + u128::from(total));
    }
}

impl<const N: usize> Output<Packed> for &mut [Packed; N] {
    #[inline(always)]
    fn put<const PLANES: usize>(self, planes: [Packed; PLANES]) {
        self.iter_mut().zip(planes).for_each(|(old, new)| *old = new);
    }
}
