//! Learns about a rule by running it on a word that records what is done to it.

use std::cell::Cell;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::formula::{Formula, Output};
use super::near::Near;
use super::reach::{Reach, Reads};
use crate::bits::{TruthTable, Word};
use crate::field::storage::sheet::PlaneSet;
use crate::sealed::Sealed;

/// About the instructions of [`Word::look_up`].
const LOOK_UP_GATES: u64 = 200;

/// What a rule did in the middle of an area of background.
#[derive(Clone, Copy, Default)]
pub(in crate::field) struct Findings {
    pub planes: usize,
    pub background: PlaneSet,
    pub reads: Reads,
    /// How far from a cell that is not background the rule can make another such cell. That is
    /// less than its reach where it looks far only around cells that are set.
    pub spread: Reach,
    pub gates: u64,
}

pub(in crate::field) fn probe<F: Formula<N>, const N: usize>(
    formula: &F,
    step: u64,
    background: PlaneSet,
) -> Findings {
    let gates = Cell::new(0);
    let near = F::each_plane(|plane| uniform(plane, background >> plane & 1 == 1, &gates));
    let mut findings = Findings::default();
    F::apply(formula, &near, step, &mut findings);
    Findings { gates: gates.get(), ..findings }
}

fn uniform(plane: usize, set: bool, gates: &Cell<u64>) -> Near<Probe<'_>> {
    let row = |dy: i64| {
        let (reads, spread) = (Reads::of_row(plane, dy), [0, dy.unsigned_abs() as u8]);
        (Probe { set, reads, spread, gates }, plane)
    };
    Near::new([-2, -1, 0, 1, 2].map(row))
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    /// The value where all is background.
    set: bool,
    reads: Reads,
    /// Further than this from all that is not background, along x or y, the value is `set`.
    spread: [u8; 2],
    gates: &'a Cell<u64>,
}

impl Probe<'_> {
    /// The output of a gate. An input that has the `deciding` value decides it alone.
    fn gate_with(self, other: Self, set: bool, deciding: Option<bool>) -> Self {
        self.gates.set(self.gates.get() + 1);
        let ([ax, ay], [bx, by]) = (self.spread, other.spread);
        let spread = match (Some(self.set) == deciding, Some(other.set) == deciding) {
            (true, true) => [ax.min(bx), ay.min(by)],
            (true, false) => self.spread,
            (false, true) => other.spread,
            (false, false) => [ax.max(bx), ay.max(by)],
        };
        Self { set, reads: self.reads | other.reads, spread, ..self }
    }
}

impl Output<Probe<'_>> for &mut Findings {
    fn put<const PLANES: usize>(self, planes: [Probe; PLANES]) {
        for (plane, Probe { set, reads, spread: [x, y], .. }) in planes.into_iter().enumerate() {
            self.background |= u64::from(set) << plane;
            self.reads = self.reads | reads;
            self.spread = self.spread.max(Reach { x: x.into(), y: y.into() });
        }
        self.planes = PLANES;
    }
}

impl Sealed for Probe<'_> {}

impl Word for Probe<'_> {
    /// With the number of its plane.
    type Span = (Self, usize);

    fn beside(&(own, plane): &(Self, usize), dx: i64) -> Self {
        let spread = [dx.unsigned_abs() as u8, own.spread[1]];
        Self { reads: own.reads | Reads::of_column(plane, dx), spread, ..own }
    }

    fn filled(self, bits: u64) -> Self {
        Self { set: bits != 0, reads: Reads::default(), spread: [0; 2], ..self }
    }

    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
        let (set, gates) = (table.output(inputs.map(|input| input.set)), inputs[0].gates);
        gates.set(gates.get() + LOOK_UP_GATES);
        inputs.into_iter().fold(inputs[0], |all, input| all.gate_with(input, set, None))
    }
}

impl Not for Probe<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { set: !self.set, ..self }
    }
}

macro_rules! gate {
    ($operator:ident, $method:ident, $assigning:ident, $assign:ident, $deciding:expr) => {
        impl $operator for Probe<'_> {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.gate_with(other, self.set.$method(other.set), $deciding)
            }
        }

        impl $assigning for Probe<'_> {
            #[inline(never)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

gate!(BitAnd, bitand, BitAndAssign, bitand_assign, Some(false));
gate!(BitOr, bitor, BitOrAssign, bitor_assign, Some(true));
gate!(BitXor, bitxor, BitXorAssign, bitxor_assign, None);
