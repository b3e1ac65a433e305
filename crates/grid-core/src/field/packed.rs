//! Runs a small field with dead edges in registers, 128 bits to a plane.
//!
//! Such a step takes a few nanoseconds, which is far less than starting a sweep.

use super::layout::Layout;
use super::stencil::Stencil;
use super::{Beyond, Field};
use crate::bits::dispatch;

/// The steps taken at a time.
pub(super) const PACKED_BATCH: u64 = 512;
/// A rule that costs more has a large table, which only vectors look up quickly.
const MOST_LINE_COST: u64 = 24;

/// Rows lie one after another, with as many clear bits between them as the rule reaches.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// The bits from one row to the next.
    pub stride: u32,
    pub inside: u128,
}

impl Field {
    /// `None` unless the field fits, and the rule can run there.
    pub(super) fn packing(&self, rule: &Stencil) -> Option<Packing> {
        let Layout { width, height, .. } = *self.sheet.layout;
        let simple = matches!(&rule.stages[..], [stage] if stage.line_cost <= MOST_LINE_COST);
        let alone = height == 1 && rule.reach.y == 0;
        let stride = if alone { width } else { width + rule.reach.x };
        let fits = stride.saturating_mul(height) <= 128 && (alone || stride <= 64);
        (self.beyond == Beyond::Dead && simple && fits).then(|| {
            let row = u128::MAX >> (128 - width);
            let inside = (0..height).fold(0, |inside, y| inside | row << (y * stride));
            Packing { stride: stride as u32, inside }
        })
    }

    /// Takes `steps` steps, and adds up the populations of the `counted` plane.
    /// `states` is room to work in.
    pub(super) fn step_packed(
        &mut self,
        (rule, packing): (&Stencil, Packing),
        steps: u64,
        counted: Option<usize>,
        states: &mut Vec<u128>,
    ) -> u64 {
        let (Layout { width, height, .. }, planes) = (&*self.sheet.layout, self.sheet.planes);
        // Each word's plane, column and row, and its first bit when packed.
        let words = itertools::iproduct!(0..planes, 0..width.div_ceil(64), 0..*height)
            .map(|(plane, word, y)| (plane, word, y, y * packing.stride as usize + 64 * word));

        states.clear();
        states.resize(planes * (steps as usize + 1), 0);
        let (start, later) = states.split_at_mut(planes);
        for (plane, word, y, bit) in words.clone() {
            start[plane] |= u128::from(self.sheet.word(plane, word, y)) << bit;
        }
        rule.stages[0].pass.sweep_packed(self.steps, (packing, start), later);
        for (plane, word, y, bit) in words {
            let cells = (later[later.len() - planes + plane] >> bit) as u64;
            *self.sheet.word_mut(plane, word, y) = cells & self.sheet.layout.cells_of(word);
        }
        self.buffers.forget_constant_planes();
        self.steps += steps;

        let Some(plane) = counted else { return 0 };
        dispatch!(_ => {
            let mut total = 0;
            for cells in later[plane..].iter().step_by(planes) {
                total += u64::from(cells.count_ones());
            }
            total
        })
    }
}
