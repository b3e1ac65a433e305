//! Learns about a rule by running it on a *probe*: a word that records what is done to it.
//!
//! A rule cannot branch on cells, so one run for each phase shows all that it ever reads.

use std::cell::{Cell, RefCell};
use std::ops::{Not, Range};

use super::formula::{Formula, Views};
use super::output::{NextPlanes, Output};
use crate::bits::{TruthTable, View, Word, binary_operators};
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
    /// The planes to which it may have added cells.
    pub grown: PlaneSet,
    /// The planes from which the rewritten ones were computed.
    pub used: PlaneSet,
    pub reads: Reads,
    /// How far from a cell that is not background the rule can make another such cell. That is
    /// less than its reach where it looks far only around cells that are set.
    pub spread: Reach,
    pub gates: u64,
}

/// What the rule does in any of `steps`, with the gates of a mean one.
pub(in crate::field) fn probe<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
    formula: &F,
    steps: Range<u64>,
    background: PlaneSet,
) -> Findings {
    let log = ProbeLog { background, reads: RefCell::default(), gates: Cell::new(0) };
    let mut findings = Findings::default();
    for step in steps.clone() {
        let views = Views::<Probe, NAMES>(F::each_name(|_, plane| ProbeView { plane, log: &log }));
        F::apply(formula, views, step, &mut findings);
    }
    Findings {
        gates: log.gates.get() / (steps.end - steps.start).max(1),
        reads: log.reads.take(),
        ..findings
    }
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
        let (uses, within) = (1 << plane, PlaneSet::from(copy_of.is_some()) << plane);
        Probe { set: log.background >> plane & 1 == 1, spread, copy_of, uses, within, log }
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
    /// The planes from which it was computed.
    uses: PlaneSet,
    /// The planes that are sure to have the cell wherever the value is set.
    within: PlaneSet,
    log: &'a ProbeLog,
}

impl Probe<'_> {
    /// The output of a gate, which is `mixed` for unequal inputs and `both` for two set ones.
    #[inline(never)]
    fn gate_with(self, other: Self, mixed: bool, both: bool) -> Self {
        self.log.gates.update(|gates| gates + 1);
        // One input can decide a gate alone: a clear one decides `&`, and a set one decides `|`.
        let decides = |input: bool| mixed == (input && both);
        let ([ax, ay], [bx, by]) = (self.spread, other.spread);
        let spread = match (decides(self.set), decides(other.set)) {
            (true, true) => [ax.min(bx), ay.min(by)],
            (true, false) => self.spread,
            (false, true) => other.spread,
            (false, false) => [ax.max(bx), ay.max(by)],
        };
        let within = if mixed { self.within & other.within } else { self.within | other.within };
        let set = if self.set == other.set { self.set && both } else { mixed };
        Self { set, spread, copy_of: None, uses: self.uses | other.uses, within, ..self }
    }
}

impl<'a> Output<Probe<'a>> for &mut Findings {
    fn put<P: NextPlanes<Probe<'a>>>(self, planes: P) {
        const { assert!(P::COUNT <= MOST_PLANES, "a rule gives at most 64 planes") };
        planes.visit(0, &mut |plane, Probe { set, spread: [x, y], copy_of, uses, within, .. }| {
            self.background |= u64::from(set) << plane;
            if copy_of != Some(plane as u8) {
                self.rewritten |= 1 << plane;
                self.used |= uses;
            }
            self.spread = Reach { x: self.spread.x.max(x.into()), y: self.spread.y.max(y.into()) };
            self.grown |= !within & 1 << plane;
        });
        self.planes = P::COUNT;
    }
}

impl Sealed for Probe<'_> {}

impl<'a> Word for Probe<'a> {
    type View = ProbeView<'a>;

    fn filled(self, bits: u64) -> Self {
        let within = if bits == 0 { !0 } else { 0 };
        Self { set: bits != 0, spread: [0; 2], copy_of: None, uses: 0, within, ..self }
    }

    fn look_up(table: &TruthTable, inputs: [Self; 9]) -> Self {
        let set = table.output(inputs.map(|input| input.set));
        inputs[0].log.gates.update(|gates| gates + LOOK_UP_GATES);
        // Like a table, an exclusive-or depends on all its inputs.
        Self { set, ..inputs.into_iter().fold(!inputs[0], |all, input| all ^ input) }
    }
}

impl Not for Probe<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { set: !self.set, copy_of: None, within: 0, ..self }
    }
}

binary_operators!([] Probe<'_>, |a, b, gate| a.gate_with(b, gate(true, false), gate(true, true)));
