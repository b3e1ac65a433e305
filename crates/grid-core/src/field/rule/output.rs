//! What a rule gives, and where that goes.

use std::convert::identity;
use std::mem;
use std::ops::Deref;

use super::near::Near;
use super::seen::Seen;
use crate::bits::Word;
use crate::field::storage::layout::VectorLine;

/// As a phase: the code serves every step.
pub(in crate::field) const ANY_PHASE: u64 = u64::MAX;

/// A rule's result: a cell's next value in some planes.
#[diagnostic::on_unimplemented(
    message = "a rule must give cells, as in `[a.here, b.north()]`, and not `{Self}`",
    label = "end the rule with an array of cells, with no semicolon",
    note = "test a count with `exactly` or `at_least`, and write a constant as `a.here.when(false)`"
)]
pub trait NextPlanes<W> {
    const COUNT: usize;

    /// Calls `visit` with each value and the number of its plane, counted from `first`.
    fn visit(&self, first: usize, visit: &mut impl FnMut(usize, W));
}

#[diagnostic::do_not_recommend]
impl<W: Word> NextPlanes<W> for W {
    const COUNT: usize = 1;

    #[inline(always)]
    fn visit(&self, first: usize, visit: &mut impl FnMut(usize, W)) {
        visit(first, *self);
    }
}

#[diagnostic::do_not_recommend]
impl<W: Word> NextPlanes<W> for &Near<W> {
    const COUNT: usize = 1;

    #[inline(always)]
    fn visit(&self, first: usize, visit: &mut impl FnMut(usize, W)) {
        visit(first, self.here);
    }
}

#[diagnostic::do_not_recommend]
impl<W, P: NextPlanes<W>, const N: usize> NextPlanes<W> for [P; N] {
    const COUNT: usize = N * P::COUNT;

    #[inline(always)]
    fn visit(&self, first: usize, visit: &mut impl FnMut(usize, W)) {
        for (index, part) in self.iter().enumerate() {
            part.visit(first + index * P::COUNT, visit);
        }
    }
}

macro_rules! tuples {
    ($(($($part:ident)+))+) => {$(
        #[diagnostic::do_not_recommend]
        #[allow(non_snake_case, unused_assignments, reason = "each part is named after its type")]
        impl<W, $($part: NextPlanes<W>),+> NextPlanes<W> for ($($part,)+) {
            const COUNT: usize = 0 $(+ $part::COUNT)+;

            #[inline(always)]
            fn visit(&self, mut first: usize, visit: &mut impl FnMut(usize, W)) {
                let ($($part,)+) = self;
                $(
                    $part.visit(first, visit);
                    first += $part::COUNT;
                )+
            }
        }
    )+};
}

tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

/// Takes a rule's result, so that the rule need not declare how many planes that has.
#[doc(hidden)]
pub trait Output<W> {
    /// A step of the same phase as the present one, if this code is compiled for one phase alone.
    #[inline(always)]
    fn known_step(&self) -> Option<u64> {
        None
    }

    fn put<P: NextPlanes<W>>(self, planes: P);
}

/// Where a sweep puts a rule's result: some lanes of the next line of each plane.
pub struct LineOutput<'a, 'b, W, const PHASE: u64> {
    /// The lines that are still to be written, of so many planes each.
    pub(in crate::field) target: &'a mut &'b mut [VectorLine],
    pub(in crate::field) planes: usize,
    pub(in crate::field) lane: usize,
    /// The bits that are cells of the field. The others are stored as zeros.
    pub(in crate::field) inside: W,
}

impl<W: Word + Deref<Target = [u64; LEN]>, V, const LEN: usize, const PHASE: u64> Output<Seen<W, V>>
    for LineOutput<'_, '_, Seen<W, V>, PHASE>
{
    #[inline(always)]
    fn known_step(&self) -> Option<u64> {
        if PHASE == ANY_PHASE { None } else { Some(PHASE) }
    }

    #[inline(always)]
    fn put<P: NextPlanes<Seen<W, V>>>(self, planes: P) {
        let (lines, rest) = mem::take(self.target).split_at_mut(self.planes.max(P::COUNT));
        *self.target = rest;
        let (lines, lane, inside) = (&mut lines[..P::COUNT], self.lane, self.inside.0);
        let mut put = identity(
            #[inline(always)]
            |plane: usize, cells: Seen<W, V>| {
                lines[plane].0.as_chunks_mut().0[lane / LEN] = *(cells.0 & inside);
            },
        );
        planes.visit(0, &mut put);
    }
}

crate::debug::summarise!([W, const PHASE: u64] LineOutput<'_, '_, W, PHASE>);
