//! Learns about a rule by running it on a *probe*: a word that records what is done to it.
//!
//! A rule cannot branch on cells, so one run for each phase shows all that it ever reads.

use std::cell::{Cell, RefCell};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::formula::{Formula, Views};
use super::output::{NextPlanes, Output};
use crate::bits::{TruthTable, View, Word};
use crate::field::storage::reach::{MOST_PLANES, PlaneSet, Reach, Reads};
use crate::sealed::Sealed;

/// About the instructions of [`Word::look_up`].
const LOOK_UP_GATES: u64 = 200;

/// What a rule did in the middle of an area of background.
#[derive(Clone, Copy, Default)]
pub(in crate::field) struct Findings {
    /// How many planes the rule gave.
    pub planes: usize,
    /// The planes that it set.
    pub background: PlaneSet,
    /// The planes for which it gave anything but their own cell.
    pub rewritten: PlaneSet,
    pub reads: Reads,
    /// How far from a cell that is not background the rule can make another such cell. That is
    /// less than its reach where it looks far only around cells that are set.
    pub spread: Reach,
    pub gates: u64,
}

pub(in crate::field) fn probe<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
    formula: &F,
    step: u64,
    background: PlaneSet,
) -> Findings {
    let log = ProbeLog { background, reads: RefCell::default(), gates: Cell::new(0) };
    let views = Views::<Probe, NAMES>(F::each_name(|_, plane| ProbeView { plane, log: &log }));
    let mut findings = Findings::default();
    F::apply(formula, views, step, &mut findings);
    Findings { gates: log.gates.get(), reads: log.reads.take(), ..findings }
}

/// What all the words of one probing share.
struct ProbeLog {
    background: PlaneSet,
    reads: RefCell<Reads>,
    gates: Cell<u64>,
}

/// A plane that is all background, and notes where it is read.
#[derive(Clone, Copy)]
struct ProbeView<'a> {
    plane: usize,
    log: &'a ProbeLog,
}

impl<'a> View<Probe<'a>> for ProbeView<'a> {
    #[inline(never)]
    fn at(self, dx: i64, dy: i64) -> Probe<'a> {
        let Self { plane, log } = self;
        log.reads.borrow_mut().insert(plane, dx, dy);
        let spread = [dx.unsigned_abs() as u8, dy.unsigned_abs() as u8];
        let copy_of = (spread == [0, 0]).then_some(plane as u8);
        Probe { set: log.background >> plane & 1 == 1, spread, copy_of, log }
    }

    fn later(self, planes: usize) -> Self {
        Self { plane: self.plane + planes, ..self }
    }
}

/// A value in a rule, described by how it depends on the cells.
#[derive(Clone, Copy)]
struct Probe<'a> {
    /// The value where all is background.
    set: bool,
    /// Further than this from all that is not background, along x or y, the value is `set`.
    spread: [u8; 2],
    /// The plane whose own cell this is, if no gate has touched it.
    copy_of: Option<u8>,
    log: &'a ProbeLog,
}

impl Probe<'_> {
    /// The output of a gate. An input that has the `deciding` value decides it alone.
    fn gate_with(self, other: Self, set: bool, deciding: Option<bool>) -> Self {
        self.log.gates.update(|gates| gates + 1);
        let ([ax, ay], [bx, by]) = (self.spread, other.spread);
        let spread = match (Some(self.set) == deciding, Some(other.set) == deciding) {
            (true, true) => [ax.min(bx), ay.min(by)],
            (true, false) => self.spread,
            (false, true) => other.spread,
            (false, false) => [ax.max(bx), ay.max(by)],
        };
        Self { set, spread, copy_of: None, ..self }
    }
}

impl<'a> Output<Probe<'a>> for &mut Findings {
    fn put<P: NextPlanes<Probe<'a>>>(self, planes: P) {
        const { assert!(P::COUNT <= MOST_PLANES, "a rule gives at most 64 planes") };
        planes.visit(0, &mut |plane, Probe { set, spread: [x, y], copy_of, .. }| {
            self.background |= u64::from(set) << plane;
            self.rewritten |= u64::from(copy_of != Some(plane as u8)) << plane;
            self.spread = self.spread.max(Reach { x: x.into(), y: y.into() });
        });
        self.planes = P::COUNT;
    }
}

impl Sealed for Probe<'_> {}

impl<'a> Word for Probe<'a> {
    type View = ProbeView<'a>;

    fn filled(self, bits: u64) -> Self {
        Self { set: bits != 0, spread: [0; 2], copy_of: None, ..self }
    }

    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
        let set = table.output(inputs.map(|input| input.set));
        inputs[0].log.gates.update(|gates| gates + LOOK_UP_GATES);
        inputs.into_iter().fold(inputs[0], |all, input| all.gate_with(input, set, None))
    }
}

impl Not for Probe<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { set: !self.set, copy_of: None, ..self }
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
