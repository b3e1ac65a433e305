//! A small field with dead edges in registers, 128 bits to a plane.
//!
//! It has a layout of its own because such a step takes a few nanoseconds, where merely starting
//! a sweep takes about fifty.

use std::convert::identity;

use crate::bits::{Packed, View, Word};
use crate::field::rule::formula::{Formula, Views};
use crate::field::rule::output::{NextPlanes, Output};
use crate::field::rule::seen::Seen;
use crate::field::storage::layout::Layout;
use crate::field::storage::reach::Reach;
use crate::field::storage::state::Field;

/// A copy of a field in which each plane is one [`Packed`]. Its rows lie one after another, with at
/// least as many clear bits between them as the rule reaches.
#[derive(Clone)]
pub(super) struct SmallField {
    /// The bits from one row to the next, which is even.
    stride: usize,
    /// The bits that are cells.
    inside: Packed,
    pub planes: Vec<Packed>,
    /// A batch of steps ends early when it comes to this state.
    pub awaited: Vec<Packed>,
    pub step: u64,
    /// The plane whose population is added to `total` after each step.
    counted: Option<usize>,
    pub total: u128,
}

impl SmallField {
    /// `None` unless the field fits, with room for a rule of this `reach`.
    pub fn new(field: &Field, reach: Reach, counted: Option<usize>) -> Option<Self> {
        let Layout { width, height, .. } = *field.sheet.layout;
        let alone = height == 1 && reach.y == 0;
        let stride = (width + if alone { 0 } else { reach.x }).next_multiple_of(2);
        let fits = stride.saturating_mul(height) <= 128 && (alone || stride <= 64);
        if !(field.edges.are_dead() && fits) {
            return None;
        }
        let pack = |word: &dyn Fn(usize, usize) -> u64| {
            let row = |y| u128::from(word(1, y)) << 64 | u128::from(word(0, y));
            Packed::new((0..height).fold(0, |all, y| all | row(y) << (y * stride)))
        };
        let plane = |plane| pack(&|word, y| field.sheet.word(plane, word, y));
        let planes: Vec<_> = (0..field.sheet.planes).map(plane).collect();
        let inside = pack(&|word, _| field.sheet.layout.cells_of(word));
        let (awaited, step) = (planes.clone(), field.clock.now());
        Some(Self { stride, inside, planes, awaited, step, counted, total: 0 })
    }

    pub fn copy_to(&self, field: &mut Field) {
        let Layout { width, height, .. } = *field.sheet.layout;
        for (plane, cells) in self.planes.iter().map(|plane| plane.cells()).enumerate() {
            for (y, word) in itertools::iproduct!(0..height, 0..width.div_ceil(64)) {
                let bits = (cells >> (y * self.stride + 64 * word)) as u64;
                *field.sheet.word_mut(plane, word, y) = bits & field.sheet.layout.cells_of(word);
            }
            field.buffers.note_edit(plane);
        }
        field.clock.tick(self.step - field.clock.now());
    }

    /// Takes up to `steps` steps. This alone is compiled for each rule.
    pub fn sweep<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
        &mut self,
        formula: &F,
        steps: u64,
    ) {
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
    fn sweep_inlined<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
        &mut self,
        formula: &F,
        steps: u64,
    ) {
        let (pairs, inside, last) = (self.stride as u32 / 2, self.inside, self.step + steps);
        let mut planes: [Packed; N] = *self.planes.first_chunk().expect("the rule fits the field");
        let awaited: [Packed; N] = *self.awaited.first_chunk().expect("the rule fits the field");
        let (mut step, mut total, counted) = (self.step, 0, self.counted);
        while step < last {
            let before = planes;
            let views = F::each_name(
                #[inline(always)]
                |_, plane| PackedView { planes: &before, plane, pairs },
            );
            let output = PackedOutput { planes: &mut planes, inside };
            F::apply(formula, Views::<Seen<Packed, _>, NAMES>(views), step, output);
            step += 1;
            if let Some(counted) = counted {
                // An index would force the planes out of their registers.
                let mut chosen = Packed::default();
                for (plane, cells) in planes.iter().enumerate() {
                    chosen |= cells.when(N == 1 || plane == counted);
                }
                total += chosen.population();
            }
            if planes[0].may_equal(awaited[0]) {
                std::hint::cold_path();
                if planes == awaited {
                    break;
                }
            }
        }
        self.planes.copy_from_slice(&planes);
        (self.step, self.total) = (step, self.total + u128::from(total));
    }
}

/// One plane of a [`SmallField`], whose rows are `2 * pairs` bits apart.
#[derive(Clone, Copy)]
struct PackedView<'a, const N: usize> {
    planes: &'a [Packed; N],
    plane: usize,
    pairs: u32,
}

impl<const N: usize> View<Seen<Packed, Self>> for PackedView<'_, N> {
    #[inline(always)]
    fn at(self, dx: i64, dy: i64) -> Seen<Packed, Self> {
        let (cells, side) = (self.planes[self.plane], usize::from(dy > 0));
        let row = match dy {
            0 => cells,
            -1 | 1 => cells.around(self.pairs)[side],
            _ => cells.around(self.pairs)[side].around(self.pairs)[side],
        };
        Seen::new(row.beside(dx))
    }

    #[inline(always)]
    fn later(self, planes: usize) -> Self {
        Self { plane: self.plane + planes, ..self }
    }
}

/// Where a rule's result goes in a [`SmallField`].
struct PackedOutput<'a> {
    planes: &'a mut [Packed],
    inside: Packed,
}

impl<V> Output<Seen<Packed, V>> for PackedOutput<'_> {
    #[inline(always)]
    fn put<P: NextPlanes<Seen<Packed, V>>>(self, planes: P) {
        let mut put = identity(
            #[inline(always)]
            |plane: usize, cells: Seen<Packed, V>| self.planes[plane] = cells.0 & self.inside,
        );
        planes.visit(0, &mut put);
    }
}
