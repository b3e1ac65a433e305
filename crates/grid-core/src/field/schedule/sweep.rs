//! Runs a rule over every cell. This code is compiled anew for each rule.

use std::mem;
use std::ops::Deref;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x2};

use crate::bits::{Vector, Word, level};
use crate::field::rule::formula::{Formula, Output};
use crate::field::rule::near::{Near, SummedRow};
use crate::field::storage::layout::{GHOSTS, LANES, Line, Strip};
use crate::field::storage::sheet::Sheet;

/// As a phase: the code serves every step.
const ANY_PHASE: u64 = u64::MAX;

/// Writes the next state of `strips` to `to`, and leaves alone any planes that the rule omits.
pub(in crate::field) struct Sweep<'a> {
    pub step: u64,
    pub from: &'a Sheet,
    pub to: &'a mut Sheet,
    pub strips: &'a [Strip],
}

/// Sweeps with one level's vectors, and the method of the rule that is compiled for them.
macro_rules! sweep_with {
    ($sweep:ident, $rule:ident, $phase:ident, $simd:ident, $word:ty, $apply:ident($($token:ident)?)) => {{
        let step = $sweep.step;
        $simd.vectorize(
            #[inline(always)]
            || $sweep.strips::<_, $word, F, N, $phase>(
                $simd,
                #[inline(always)]
                |near, store| F::$apply($($token,)? $rule, near, step, store),
            ),
        )
    }};
}

impl Sweep<'_> {
    /// With a short period each phase gets its own code, in which the step is a constant.
    #[inline(always)]
    pub fn run<F: Formula<N>, const N: usize>(&mut self, rule: &F) {
        let level = level();
        // Processors without AVX2 are too rare to wait for a copy for each phase.
        #[cfg(target_arch = "x86_64")]
        if let (None, Some(simd)) = (level.as_avx2(), level.as_sse2()) {
            return sweep_with!(self, rule, ANY_PHASE, simd, u64x2<_>, apply());
        }
        if const { F::PERIOD == 0 || F::PERIOD > 4 } {
            self.in_phase::<F, N, ANY_PHASE>(rule, level);
        } else if const { F::PERIOD > 3 } && self.step % F::PERIOD == 3 {
            self.in_phase::<F, N, 3>(rule, level);
        } else if const { F::PERIOD > 2 } && self.step % F::PERIOD == 2 {
            self.in_phase::<F, N, 2>(rule, level);
        } else if const { F::PERIOD > 1 } && self.step % F::PERIOD == 1 {
            self.in_phase::<F, N, 1>(rule, level);
        } else {
            self.in_phase::<F, N, 0>(rule, level);
        }
    }

    #[inline(always)]
    fn in_phase<F: Formula<N>, const N: usize, const PHASE: u64>(
        &mut self,
        rule: &F,
        level: Level,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = level.as_avx512() {
            sweep_with!(self, rule, PHASE, simd, crate::field::Avx512Word, apply_avx512(simd));
        } else {
            let simd = level.as_avx2().expect("lower levels have no phases");
            sweep_with!(self, rule, PHASE, simd, crate::field::Avx2Word, apply_avx2(simd));
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => sweep_with!(self, rule, PHASE, simd, u64x2<_>, apply()));
    }

    /// Goes down each strip once for each of the processor's own vectors that a line holds.
    #[inline(always)]
    fn strips<S: Simd, W: Vector<S>, F: Formula<N>, const N: usize, const PHASE: u64>(
        &mut self,
        simd: S,
        apply: impl Fn(&[Near<W>; N], Store<W, PHASE>),
    ) {
        let (lines, length) = (self.from.lines.as_chunks::<N>().0, self.from.layout.strip_length());
        let (inside, planes, target) =
            (&self.from.layout.inside[..], self.to.planes, &mut self.to.lines[..]);
        // Hidden from the compiler, which would otherwise spend its time on a copy of the rule for each.
        let parts = std::hint::black_box(LANES / W::LEN);
        for strip in self.strips {
            // All four have one length, so that one check a line serves for them all.
            let west = &lines[strip.west - GHOSTS..][..length];
            let own = &lines[strip.own - GHOSTS..][..length];
            let east = &lines[strip.east - GHOSTS..][..length];
            let (inside, target) =
                (&inside[strip.inside..][..length], &mut target[strip.own * planes..]);
            for part in 0..parts {
                let (mut west, mut own, mut east, mut inside) = (west, own, east, inside);
                let (mut target, lane) = (&mut *target, part * W::LEN % LANES);
                let Some(first) = Window::new(simd, west, own, east, lane) else { return };
                let mut carried = F::each_plane(
                    #[inline(always)]
                    |plane| {
                        [
                            SummedRow::<W>::of(&first.span(1, plane)),
                            SummedRow::of(&first.span(2, plane)),
                        ]
                    },
                );
                while let Some(window) = Window::new(simd, west, own, east, lane) {
                    let near = F::each_plane(
                        #[inline(always)]
                        |plane| window.near(plane, &mut carried[plane]),
                    );
                    let cells = W::read(simd, &inside[0].0, lane);
                    apply(&near, Store { target: &mut target, planes, lane, inside: cells });
                    (west, own, east, inside) = (&west[1..], &own[1..], &east[1..], &inside[1..]);
                }
            }
        }
    }
}

/// Some lanes of five lines, in a strip and in the two beside it.
struct Window<'a, S, const N: usize> {
    simd: S,
    strips: [&'a [[Line; N]; 5]; 3],
    lane: usize,
}

impl<'a, S: Simd, const N: usize> Window<'a, S, N> {
    #[inline(always)]
    fn new(
        simd: S,
        west: &'a [[Line; N]],
        own: &'a [[Line; N]],
        east: &'a [[Line; N]],
        lane: usize,
    ) -> Option<Self> {
        Some(Self {
            simd,
            strips: [west.first_chunk()?, own.first_chunk()?, east.first_chunk()?],
            lane,
        })
    }

    /// `carried` has the row above and the cell's own, and moves down by one.
    #[inline(always)]
    fn near<W: Vector<S>>(&self, plane: usize, carried: &mut [SummedRow<W>; 2]) -> Near<W> {
        let spans = [
            self.span(0, plane),
            self.span(1, plane),
            self.span(2, plane),
            self.span(3, plane),
            self.span(4, plane),
        ];
        let ([above, middle], below) = (*carried, SummedRow::of(&spans[3]));
        *carried = [middle, below];
        Near::with_rows([above, middle, below], spans)
    }

    #[inline(always)]
    fn span<W: Vector<S>>(&self, line: usize, plane: usize) -> [W; 3] {
        let Self { simd, strips: [west, own, east], lane } = *self;
        [
            W::read(simd, &west[line][plane].0, lane),
            W::read(simd, &own[line][plane].0, lane),
            W::read(simd, &east[line][plane].0, lane),
        ]
    }
}

/// Where a sweep puts a rule's result.
#[doc(hidden)]
pub struct Store<'a, 'b, W, const PHASE: u64> {
    /// The lines that are still to be written, of so many planes each.
    target: &'a mut &'b mut [Line],
    planes: usize,
    lane: usize,
    inside: W,
}

impl<W: Word + Deref<Target = [u64; LEN]>, const LEN: usize, const PHASE: u64> Output<W>
    for Store<'_, '_, W, PHASE>
{
    #[inline(always)]
    fn known_step(&self) -> Option<u64> {
        if PHASE == ANY_PHASE { None } else { Some(PHASE) }
    }

    #[inline(always)]
    fn put<const PLANES: usize>(self, planes: [W; PLANES]) {
        let (lines, rest) = mem::take(self.target).split_at_mut(self.planes.max(PLANES));
        *self.target = rest;
        for (line, cells) in lines[..PLANES].iter_mut().zip(&planes) {
            line.0.as_chunks_mut().0[self.lane / LEN] = *(*cells & self.inside);
        }
    }
}
