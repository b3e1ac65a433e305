//! A small field with dead edges in registers, 128 bits to a plane.
//!
//! It has a layout of its own because such a step takes a few nanoseconds, where merely starting
//! a sweep takes about fifty.

use std::convert::identity;

use crate::bits::{View, Word};
use crate::field::rule::formula::{Formula, Views};
use crate::field::rule::output::{NextPlanes, Output};
use crate::field::rule::seen::Seen;
use crate::field::storage::layout::Layout;
use crate::field::storage::reach::{PlaneSet, Reach};
use crate::field::storage::state::Field;

/// A copy of a field in which each plane is one `u128`. Its rows lie one after another, with at
/// least as many clear bits between them as the rule reaches.
#[derive(Clone)]
pub(super) struct SmallField {
    /// The bits from one row to the next.
    stride: usize,
    /// The bits that are cells.
    inside: u128,
    planes: Vec<u128>,
    pub step: u64,
    /// The period of the rule that runs.
    period: u64,
    /// After each step, the cells that are in any of these planes are counted.
    counted: Option<PlaneSet>,
}

/// Two are equal only in the same phase of their rule.
impl PartialEq for SmallField {
    fn eq(&self, other: &Self) -> bool {
        self.planes == other.planes && self.step.abs_diff(other.step).is_multiple_of(self.period)
    }
}

impl SmallField {
    /// `None` unless the field fits, with room for a rule of this `reach`.
    pub fn new(
        field: &Field,
        reach: Reach,
        period: u64,
        counted: Option<PlaneSet>,
    ) -> Option<Self> {
        let Layout { width, height, .. } = *field.sheet.layout;
        let alone = height == 1 && reach.y == 0;
        let stride = width + if alone { 0 } else { reach.x as usize };
        let fits = stride.saturating_mul(height) <= 128 && (alone || stride < 64);
        if !(field.edges.are_dead() && fits) {
            return None;
        }
        let pack = |word: &dyn Fn(usize, usize) -> u64| {
            let row = |y| u128::from(word(1, y)) << 64 | u128::from(word(0, y));
            (0..height).fold(0, |all, y| all | row(y) << (y * stride))
        };
        let plane = |plane| pack(&|word, y| field.sheet.word(plane, word, y));
        let planes: Vec<_> = (0..field.sheet.planes).map(plane).collect();
        let inside = pack(&|word, _| field.sheet.layout.cells_of(word));
        Some(Self { stride, inside, planes, step: field.clock.now(), period, counted })
    }

    pub fn copy_to(&self, field: &mut Field) {
        let Layout { width, height, .. } = *field.sheet.layout;
        for (plane, cells) in self.planes.iter().enumerate() {
            for (y, word) in itertools::iproduct!(0..height, 0..width.div_ceil(64)) {
                let bits = (cells >> (y * self.stride + 64 * word)) as u64;
                *field.sheet.word_mut(plane, word, y) = bits & field.sheet.layout.cells_of(word);
            }
            field.buffers.note_edit(plane);
        }
        field.clock.tick(self.step - field.clock.now());
    }

    /// Takes `steps` steps, and gives the cells counted. This alone is compiled for each rule.
    #[inline(always)]
    pub fn sweep<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
        &mut self,
        formula: &F,
        steps: u64,
    ) -> u64 {
        let (stride, inside, last) = (self.stride as u32, self.inside, self.step + steps);
        let mut planes: [u128; N] = *self.planes.first_chunk().expect("the rule fits the field");
        let (mut total, counted) = (0, self.counted);
        for step in self.step..last {
            let before = planes;
            let views = F::each_name(
                #[inline(always)]
                |_, plane| PackedView { planes: &before, plane, stride },
            );
            let output = PackedOutput { planes: &mut planes, inside };
            F::apply(formula, Views::<Seen<u128, _>, NAMES>(views), step, output);
            if let Some(counted) = counted {
                // An index would force the planes out of their registers.
                let mut chosen = 0;
                for (plane, cells) in planes.iter().enumerate() {
                    chosen |= cells.when(N == 1 || counted >> plane & 1 == 1);
                }
                total += u64::from(u128::count_ones(chosen));
            }
        }
        self.planes.copy_from_slice(&planes);
        self.step = last;
        total
    }
}

/// One plane of a [`SmallField`], whose rows are `stride` bits apart.
#[derive(Clone, Copy)]
struct PackedView<'a, const N: usize> {
    planes: &'a [u128; N],
    plane: usize,
    stride: u32,
}

impl<const N: usize> View<Seen<u128, Self>> for PackedView<'_, N> {
    #[inline(always)]
    fn at(self, dx: i64, dy: i64) -> Seen<u128, Self> {
        // The remainder tells the compiler that a row is less than a register, which saves a test.
        let moved =
            |cells: u128, way: i64, bits| if way > 0 { cells >> bits } else { cells << bits };
        let (cells, stride) = (self.planes[self.plane], self.stride % 64);
        let row = match dy {
            0 => cells,
            -1 | 1 => moved(cells, dy, stride),
            _ => moved(moved(cells, dy, stride), dy, stride),
        };
        Seen::new(moved(row, dx, dx.unsigned_abs() as u32))
    }

    #[inline(always)]
    fn later(self, planes: usize) -> Self {
        Self { plane: self.plane + planes, ..self }
    }
}

/// Where a rule's result goes in a [`SmallField`].
struct PackedOutput<'a> {
    planes: &'a mut [u128],
    inside: u128,
}

impl<V> Output<Seen<u128, V>> for PackedOutput<'_> {
    #[inline(always)]
    fn put<P: NextPlanes<Seen<u128, V>>>(self, planes: P) {
        let mut put = identity(
            #[inline(always)]
            |plane: usize, cells: Seen<u128, V>| self.planes[plane] = cells.0 & self.inside,
        );
        planes.visit(0, &mut put);
    }
}
