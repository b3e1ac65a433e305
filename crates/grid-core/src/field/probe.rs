//! Learns about a rule by running it on a word that records what is done to it.

use std::cell::Cell;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::near::Near;
use super::sheet::PlaneSet;
use super::stencil::{Formula, Output, Reach};
use crate::bits::Word;
use crate::sealed::Sealed;

/// What a rule did in the middle of an area of background.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings {
    pub planes: usize,
    pub background: PlaneSet,
    pub reach: Reach,
    pub gates: u64,
}

pub(super) fn probe<F: Formula<N>, const N: usize>(
    formula: &F,
    step: u64,
    background: PlaneSet,
) -> Findings {
    let gates = Cell::new(0);
    let near = F::each_plane(|plane| uniform(background >> plane & 1 == 1, &gates));
    let mut findings = Findings::default();
    formula.apply(&near, step, &mut findings);
    Findings { gates: gates.get(), ..findings }
}

fn uniform(set: bool, gates: &Cell<u64>) -> Near<Probe<'_>> {
    Near::new([3, 1, 0, 1, 3].map(|rows| Probe { set, distances: rows << 2, gates }))
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    set: bool,
    /// The farthest cell that this one depends on, in unary so that `|` gives the larger: two bits
    /// for columns and then two for rows.
    distances: u8,
    gates: &'a Cell<u64>,
}

impl Output<Probe<'_>> for &mut Findings {
    fn put<const PLANES: usize>(self, planes: [Probe; PLANES]) {
        let distances = planes.iter().fold(0, |all, plane| all | plane.distances);
        let [x, y] = [distances & 3, distances >> 2].map(|unary| unary.count_ones() as usize);
        self.reach = Reach { x, y };
        self.background = planes.iter().rfold(0, |all, plane| all << 1 | u64::from(plane.set));
        self.planes = PLANES;
    }
}

impl Sealed for Probe<'_> {}

impl Word for Probe<'_> {
    type Span = Self;

    #[inline]
    fn beside(span: &Self, dx: i64) -> Self {
        Self { distances: span.distances | ((1 << dx.abs()) - 1), ..*span }
    }

    #[inline]
    fn filled(self, bits: u64) -> Self {
        Self { set: bits != 0, distances: 0, ..self }
    }
}

impl Not for Probe<'_> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { set: !self.set, ..self }
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $operator for Probe<'_> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.gates.set(self.gates.get() + 1);
                let distances = self.distances | other.distances;
                Self { set: self.set.$method(other.set), distances, ..self }
            }
        }

        impl $assigning for Probe<'_> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

gate!(BitAnd, bitand, BitAndAssign, bitand_assign);
gate!(BitOr, bitor, BitOrAssign, bitor_assign);
gate!(BitXor, bitxor, BitXorAssign, bitxor_assign);
