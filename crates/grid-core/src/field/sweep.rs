//! Runs a rule over every cell. This is the only code that is compiled anew for each rule.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::layout::{GHOSTS, LANES, Line, Strip};
use super::near::Near;
use super::sheet::Sheet;
use super::stencil::{Formula, Output};
use crate::bits::{Row, Vector, dispatch, with_own_vector};

/// Writes the next state of `strips` to `to`, and leaves alone any planes that the rule omits.
pub(super) fn sweep<F: Formula<N>, const N: usize>(
    formula: &F,
    step: u64,
    (from, to): (&Sheet, &mut Sheet),
    strips: &[Strip],
) {
    macro_rules! sweep_at {
        ($step:expr) => {
            dispatch!(simd => sweep_at_level(simd, formula, $step, from, to, strips))
        };
    }
    // With a short period each phase gets its own code, in which the step is a constant.
    if const { F::PERIOD == 0 || F::PERIOD > 4 } {
        sweep_at!(step)
    } else if const { F::PERIOD > 3 } && step % F::PERIOD == 3 {
        sweep_at!(3)
    } else if const { F::PERIOD > 2 } && step % F::PERIOD == 2 {
        sweep_at!(2)
    } else if const { F::PERIOD > 1 } && step % F::PERIOD == 1 {
        sweep_at!(1)
    } else {
        sweep_at!(0)
    }
}

#[inline(always)]
fn sweep_at_level<S: Simd, F: Formula<N>, const N: usize>(
    simd: S,
    formula: &F,
    step: u64,
    from: &Sheet,
    to: &mut Sheet,
    strips: &[Strip],
) {
    let (depth, lines) = (from.layout.depth, from.lines.as_chunks::<N>().0);
    let (inside, planes, target) = (&from.layout.inside[..], to.planes, &mut to.lines[..]);
    for strip in strips {
        let length = depth + 2 * GHOSTS;
        let source = Source {
            simd,
            west: &lines[strip.west - GHOSTS..][..length],
            own: &lines[strip.own - GHOSTS..][..length],
            east: &lines[strip.east - GHOSTS..][..length],
        };
        let (inside, target) =
            (&inside[strip.inside..][..depth], &mut target[strip.own * planes..]);
        with_own_vector!(S, V => source.sweep::<V<S>, F>(formula, step, inside, target, planes));
    }
}

/// A strip and the two beside it, ghost lines included.
struct Source<'a, S, const N: usize> {
    simd: S,
    west: &'a [[Line; N]],
    own: &'a [[Line; N]],
    east: &'a [[Line; N]],
}

impl<S: Simd, const N: usize> Source<'_, S, N> {
    #[inline(always)]
    fn sweep<W: Vector<S>, F: Formula<N>>(
        &self,
        formula: &F,
        step: u64,
        inside: &[Line],
        target: &mut [Line],
        planes: usize,
    ) {
        for part in 0..LANES / W::LEN {
            let lane = part * W::LEN;
            let mut carried = F::each_plane(
                #[inline(always)]
                |plane| {
                    [Row::<W>::of(&self.span(1, plane, lane)), Row::of(&self.span(2, plane, lane))]
                },
            );
            for (line, inside) in inside.iter().enumerate() {
                let near = F::each_plane(
                    #[inline(always)]
                    |plane| {
                        let spans = [
                            self.span(line, plane, lane),
                            self.span(line + 1, plane, lane),
                            self.span(line + 2, plane, lane),
                            self.span(line + 3, plane, lane),
                            self.span(line + 4, plane, lane),
                        ];
                        let ([above, middle], below) = (carried[plane], Row::of(&spans[3]));
                        carried[plane] = [middle, below];
                        Near::with_rows([above, middle, below], spans)
                    },
                );
                let (inside, lines) = (self.load(inside, lane), &mut target[line * planes..]);
                formula.apply(&near, step, Store { level: PhantomData::<S>, lines, lane, inside });
            }
        }
    }

    #[inline(always)]
    fn span<W: Vector<S>>(&self, line: usize, plane: usize, lane: usize) -> [W; 3] {
        [
            self.load(&self.west[line][plane], lane),
            self.load(&self.own[line][plane], lane),
            self.load(&self.east[line][plane], lane),
        ]
    }

    #[inline(always)]
    fn load<W: Vector<S>>(&self, line: &Line, lane: usize) -> W {
        W::from_slice(self.simd, &line.0[lane..lane + W::LEN])
    }
}

struct Store<'a, S, W> {
    level: PhantomData<S>,
    lines: &'a mut [Line],
    lane: usize,
    inside: W,
}

impl<S: Simd, W: Vector<S>> Output<W> for Store<'_, S, W> {
    #[inline(always)]
    fn put<const PLANES: usize>(self, planes: [W; PLANES]) {
        for (line, cells) in self.lines[..PLANES].iter_mut().zip(&planes) {
            (*cells & self.inside).store_slice(&mut line.0[self.lane..self.lane + W::LEN]);
        }
    }
}

/// Steps a row of up to 128 cells in registers, once for each state that fits in `states`.
pub(super) fn sweep_short_row<F: Formula<N>, const N: usize>(
    formula: &F,
    first_step: u64,
    (start, inside): (&[u128], u128),
    states: &mut [u128],
) {
    let mut planes = F::each_plane(|plane| start[plane]);
    for (later, state) in states.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        let near = F::each_plane(
            #[inline(always)]
            |plane| Near::new([0, 0, planes[plane], 0, 0]),
        );
        formula.apply(&near, first_step + later as u64, &mut planes);
        planes.iter_mut().for_each(|cells| *cells &= inside);
        *state = planes;
    }
}

impl<W: Copy, const N: usize> Output<W> for &mut [W; N] {
    #[inline(always)]
    fn put<const PLANES: usize>(self, planes: [W; PLANES]) {
        self.iter_mut().zip(planes).for_each(|(old, new)| *old = new);
    }
}
