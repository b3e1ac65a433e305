//! A *sweep*: one stage of a rule applied to every cell. This code is compiled anew for each rule.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x2};

use crate::bits::{SummedRow, Vector, align_stack, level};
use crate::field::rule::formula::{Formula, Views};
use crate::field::rule::near::summed;
use crate::field::rule::output::{ANY_PHASE, LineOutput};
use crate::field::rule::seen::Seen;
use crate::field::rule::window::{LineWindow, WindowView, WindowWord};
use crate::field::storage::layout::{GHOSTS, LANES, Line, Strip};
use crate::field::storage::sheet::Sheet;

/// The phase under which a rule is compiled for the second half of a line. A rule without phases
/// ignores it. It makes that a function of its own, since a large one is inlined only if it has a
/// single caller.
const SECOND_COPY: u64 = 1;

/// A rule, compiled for vectors `V` and one phase.
trait Apply<S: Simd, V: Vector<S>, const N: usize, const NAMES: usize, const PHASE: u64>:
    for<'w> Fn(Views<WindowWord<'w, S, V, N>, NAMES>, LineOutput<WindowWord<'w, S, V, N>, PHASE>)
{
}

impl<T, S: Simd, V: Vector<S>, const N: usize, const NAMES: usize, const PHASE: u64>
    Apply<S, V, N, NAMES, PHASE> for T
where
    T: for<'w> Fn(
        Views<WindowWord<'w, S, V, N>, NAMES>,
        LineOutput<WindowWord<'w, S, V, N>, PHASE>,
    ),
{
}

/// The job of one stage: to write the next state of `strips` to `to`. The ghosts of `from` are
/// fresh, and the planes that the stage leaves off are not its concern.
pub(super) struct Sweep<'a> {
    pub step: u64,
    pub from: &'a Sheet,
    pub to: &'a mut Sheet,
    pub strips: &'a [Strip],
    /// Working space of any length and content.
    pub scratch: &'a mut Vec<u64>,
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

    /// Goes down each strip in passes, each of which takes one or two of the processor's own vectors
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
        apply: impl Apply<S, V, N, NAMES, PHASE>,
        apply_again: impl Apply<S, V, N, NAMES, SECOND_COPY>,
    ) {
        let (lines, length) = (self.from.lines.as_chunks::<N>().0, self.from.layout.strip_length());
        let (inside, planes, target) =
            (&self.from.layout.inside[..], self.to.planes, &mut self.to.lines[..]);
        // Hidden from the compiler, which would otherwise spend its time on a copy of the rule for each.
        let mut passes = std::hint::black_box(LANES / V::LEN);
        if const { takes_both_halves::<F, N, NAMES>(V::LEN) } {
            align_stack();
            passes = 1;
        }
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
                let mut rows = first_rows::<S, V, F, N, NAMES>(first);
                let mut second_rows = rows;
                if const { takes_both_halves::<F, N, NAMES>(V::LEN) } {
                    second_rows = first_rows::<S, V, F, N, NAMES>(first.at_lane(V::LEN));
                }
                while let Some(window) = LineWindow::new(simd, [west, own, east], lane) {
                    if const { takes_both_halves::<F, N, NAMES>(V::LEN) } {
                        let (window, target) = (window.at_lane(V::LEN), &mut &mut *target);
                        sweep_line::<S, V, F, N, NAMES, _>(
                            window,
                            &mut second_rows,
                            &inside[0],
                            (target, planes),
                            &apply_again,
                        );
                    }
                    sweep_line::<S, V, F, N, NAMES, _>(
                        window,
                        &mut rows,
                        &inside[0],
                        (&mut target, planes),
                        &apply,
                    );
                    (west, own, east, inside) = (&west[1..], &own[1..], &east[1..], &inside[1..]);
                }
            }
        }
    }
}

/// Whether one pass sweeps both halves of each line, which halves the work of the loops but compiles
/// the rule twice. That pays for a light rule, and one with phases, values or many planes seldom is.
const fn takes_both_halves<F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
    vector_lanes: usize,
) -> bool {
    2 * vector_lanes == LANES && N <= 2 && F::PERIOD == 1 && size_of::<F>() == 0
}

/// For each named plane, the rows from one above to one below. Each row is added up once, and then
/// serves the lines above and below it too.
type Rows<V, const NAMES: usize> = [[SummedRow<V>; 3]; NAMES];

/// The rows as they are before a strip's first line, which moves each up by one.
#[inline(always)]
fn first_rows<S: Simd, V: Vector<S>, F: Formula<N, NAMES>, const N: usize, const NAMES: usize>(
    first: LineWindow<S, N>,
) -> Rows<V, NAMES> {
    F::each_name(
        #[inline(always)]
        |_, plane| {
            let above = summed_row(&first, plane, -1);
            [above, above, summed_row(&first, plane, 0)]
        },
    )
}

/// Moves `rows` down by one, and writes one vector to the first line of `target`, which has so many
/// `planes`.
#[inline(always)]
fn sweep_line<
    S: Simd,
    V: Vector<S>,
    F: Formula<N, NAMES>,
    const N: usize,
    const NAMES: usize,
    const PHASE: u64,
>(
    window: LineWindow<S, N>,
    rows: &mut Rows<V, NAMES>,
    inside: &Line,
    (target, planes): (&mut &mut [Line], usize),
    apply: &impl Apply<S, V, N, NAMES, PHASE>,
) {
    *rows = F::each_name(
        #[inline(always)]
        |name, plane| [rows[name][1], rows[name][2], summed_row(&window, plane, 1)],
    );
    let views = F::each_name(
        #[inline(always)]
        |name, plane| WindowView { window: &window, plane, rows: Some(&rows[name]) },
    );
    let inside = Seen::new(V::read(window.simd, &inside.0, window.lane));
    (*apply)(Views(views), LineOutput { target, planes, lane: window.lane, inside });
}

#[inline(always)]
fn summed_row<S: Simd, V: Vector<S>, const N: usize>(
    window: &LineWindow<S, N>,
    plane: usize,
    dy: i64,
) -> SummedRow<V> {
    summed(window.at(plane, -1, dy), window.at(plane, 0, dy), window.at(plane, 1, dy))
}
