//! A *sweep*: one stage of a rule applied to every cell. This code is compiled anew for each rule.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x2};

use crate::bits::{Vector, level};
use crate::field::rule::formula::{Formula, Views};
use crate::field::rule::output::{ANY_PHASE, LineOutput};
use crate::field::rule::seen::Seen;
use crate::field::rule::window::{LineWindow, WindowView, WindowWord};
use crate::field::storage::layout::{GHOSTS, LANES, Strip};
use crate::field::storage::sheet::Sheet;

/// The job of one stage: to write the next state of `strips` to `to`. The ghosts of `from` are
/// fresh, and the planes that the stage leaves off are not its concern.
pub(super) struct Sweep<'a> {
    pub step: u64,
    pub from: &'a Sheet,
    pub to: &'a mut Sheet,
    pub strips: &'a [Strip],
}

/// Sweeps with one level's vectors, and the method of the rule that is compiled for them.
macro_rules! sweep_with {
    ($sweep:ident, $rule:ident, $phase:ident, $simd:ident, $word:ty, $apply:ident($($token:ident)?)) => {
        $simd.vectorize(
            #[inline(always)]
            move || {
                let step = $sweep.step;
                $sweep.strips::<_, $word, F, N, NAMES, $phase>(
                    $simd,
                    #[inline(always)]
                    |views, output| F::$apply($($token,)? $rule, views, step, output),
                )
            },
        )
    };
}

impl Sweep<'_> {
    /// With a short period each phase gets its own code, in which the step is a constant.
    #[inline(always)]
    pub fn run<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(&mut self, rule: &F) {
        let level = level();
        // Processors without AVX2 are too rare to wait for a copy for each phase.
        #[cfg(target_arch = "x86_64")]
        if let (None, Some(simd)) = (level.as_avx2(), level.as_sse2()) {
            return sweep_with!(self, rule, ANY_PHASE, simd, u64x2<_>, apply());
        }
        if const { F::PERIOD == 0 || F::PERIOD > 4 } {
            self.in_phase::<F, N, NAMES, ANY_PHASE>(rule, level);
        } else if const { F::PERIOD > 3 } && self.step % F::PERIOD == 3 {
            self.in_phase::<F, N, NAMES, 3>(rule, level);
        } else if const { F::PERIOD > 2 } && self.step % F::PERIOD == 2 {
            self.in_phase::<F, N, NAMES, 2>(rule, level);
        } else if const { F::PERIOD > 1 } && self.step % F::PERIOD == 1 {
            self.in_phase::<F, N, NAMES, 1>(rule, level);
        } else {
            self.in_phase::<F, N, NAMES, 0>(rule, level);
        }
    }

    #[inline(always)]
    fn in_phase<F: Formula<N, NAMES>, const N: usize, const NAMES: usize, const PHASE: u64>(
        &mut self,
        rule: &F,
        level: Level,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = level.as_avx512() {
            sweep_with!(self, rule, PHASE, simd, fearless_simd::u64x8<_>, apply_avx512(simd));
        } else {
            let simd = level.as_avx2().expect("lower levels have no phases");
            sweep_with!(self, rule, PHASE, simd, fearless_simd::u64x4<_>, apply_avx2(simd));
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => sweep_with!(self, rule, PHASE, simd, u64x2<_>, apply()));
    }

    /// Goes down each strip in passes, each of which takes one of the processor's own vectors
    /// from every line.
    #[inline(always)]
    fn strips<
        S: Simd,
        V: Vector<S>,
        F: Formula<N, NAMES>,
        const N: usize,
        const NAMES: usize,
        const PHASE: u64,
    >(
        &mut self,
        simd: S,
        apply: impl for<'w> Fn(
            Views<WindowWord<'w, S, V, N>, NAMES>,
            LineOutput<WindowWord<'w, S, V, N>, PHASE>,
        ),
    ) {
        let (lines, length) = (self.from.lines.as_chunks::<N>().0, self.from.layout.strip_length());
        let (inside, planes, target) =
            (&self.from.layout.inside[..], self.to.planes, &mut self.to.lines[..]);
        // Hidden from the compiler, which would otherwise spend its time on a copy of the rule for each.
        let passes = std::hint::black_box(LANES / V::LEN);
        for strip in self.strips {
            // All four have one length, so that one check a line serves for them all.
            let west = &lines[strip.west - GHOSTS..][..length];
            let own = &lines[strip.own - GHOSTS..][..length];
            let east = &lines[strip.east - GHOSTS..][..length];
            let (inside, target) =
                (&inside[strip.inside..][..length], &mut target[strip.own * planes..]);
            for pass in 0..passes {
                let (mut west, mut own, mut east, mut inside) = (west, own, east, inside);
                let (mut target, lane) = (&mut *target, pass * V::LEN % LANES);
                let Some(first) = LineWindow::new(simd, [west, own, east], lane) else { return };
                // For each named plane, the rows from one above to one below. Each row is added up
                // once, and then serves the lines above and below it too.
                let mut rows = F::each_name(
                    #[inline(always)]
                    |_, plane| {
                        let above = first.row(plane, -1);
                        [above, above, first.row(plane, 0)]
                    },
                );
                while let Some(window) = LineWindow::new(simd, [west, own, east], lane) {
                    rows = F::each_name(
                        #[inline(always)]
                        |name, plane| [rows[name][1], rows[name][2], window.row(plane, 1)],
                    );
                    let views = F::each_name(
                        #[inline(always)]
                        |name, plane| WindowView {
                            window: &window,
                            plane,
                            rows: Some(&rows[name]),
                        },
                    );
                    let cells = Seen::new(V::read(simd, &inside[0].0, lane));
                    apply(
                        Views(views),
                        LineOutput { target: &mut target, planes, lane, inside: cells },
                    );
                    (west, own, east, inside) = (&west[1..], &own[1..], &east[1..], &inside[1..]);
                }
            }
        }
    }
}
