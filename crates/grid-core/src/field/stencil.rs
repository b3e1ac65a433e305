//! A rule as its author writes it, and as a field runs it.

use std::sync::Arc;

use super::layout::Strip;
use super::near::{MOST_REACH, Near};
use super::probe::{Findings, probe};
use super::sheet::{PlaneSet, Sheet};
use super::sweep::{sweep, sweep_short_row};
use crate::bits::Word;

/// The most planes that a field or a stage may have.
pub(super) const MOST_PLANES: usize = PlaneSet::BITS as usize;
/// A rule with a longer period is treated as if it had none.
const LONGEST_PERIOD: u64 = 1 << 10;

/// Defines rules for a [`Field`](crate::Field). Each becomes a function that returns a [`Stencil`].
///
/// The names in square brackets are the planes, each a [`Near`]. The body gives a cell's next
/// value in each plane, as if for one cell on `bool`. Planes left off the end stay as they are.
///
/// | After the planes | Gives the body |
/// |---|---|
/// | `turn % 4` | the number of steps so far, modulo 4, as a `usize` |
/// | `step % _` | the number of steps so far, as a `u64`; such a run never repeats |
/// | `table: &Table<9>` | a value that the caller passes, which must be `Clone` and own its data |
///
/// Put the step first. `if` works on these values, and [`Word::choose`] on cells.
///
/// ```
/// use grid_core::{Beyond, Context, Field, stencil};
///
/// stencil! {
///     /// Grains fall on even steps and blow east on odd ones, unless a wall is in the way.
///     fn drift([grains, walls], turn % 2) {
///         let (dx, dy) = if turn == 0 { (0, 1) } else { (1, 0) };
///         let blocked = grains.at(dx, dy) | walls.at(dx, dy);
///         [grains.here.choose(blocked, grains.at(-dx, -dy) & !walls.here)]
///     }
/// }
///
/// let mut yard = Field::parse("o..#\n...#\n####", ".o#", Beyond::Dead)?;
/// yard.advance(&drift(), 1_000_000_000_000, &Context::new())?;
/// assert_eq!(yard.to_string(), "...#\n..o#\n####\n");
/// # anyhow::Ok(())
/// ```
#[macro_export]
macro_rules! stencil {
    ($($(#[$attribute:meta])* $visibility:vis fn $name:ident $parameters:tt $body:block)+) => {
        $($crate::stencil!(@step [$(#[$attribute])* $visibility fn $name] $parameters $body);)+
    };
    (@step $head:tt ($planes:tt, $step:ident % _ $($rest:tt)*) $body:block) => {
        $crate::stencil!(@define $head $planes [$step, 0, |step| step] [$($rest)*] $body);
    };
    (@step $head:tt ($planes:tt, $step:ident % $period:tt $($rest:tt)*) $body:block) => {
        $crate::stencil!(
            @define $head $planes [$step, $period as u64, |step| (step % $period as u64) as usize]
            [$($rest)*] $body
        );
    };
    (@step $head:tt ($planes:tt $($rest:tt)*) $body:block) => {
        $crate::stencil!(@define $head $planes [_, 1, |step| step] [$($rest)*] $body);
    };
    (
        @define [$($head:tt)*] [$($plane:pat),+ $(,)?] [$step:pat, $period:expr, $phase:expr]
        [$(, $value:ident: &$type:ty)* $(,)?] $body:block
    ) => {
        $($head)*($($value: &$type),*) -> $crate::Stencil {
            struct Written {
                $($value: $type,)*
            }

            impl $crate::field::Formula<{ [$(stringify!($plane)),+].len() }> for Written {
                const PERIOD: u64 = $period;

                #[inline(always)]
                fn each_plane<T>(
                    mut make: impl FnMut(usize) -> T,
                ) -> [T; [$(stringify!($plane)),+].len()] {
                    let mut made = 0;
                    [$({
                        let _ = stringify!($plane);
                        made += 1;
                        make(made - 1)
                    }),+]
                }

                #[inline(always)]
                fn apply<W: $crate::field::Word>(
                    &self,
                    [$($plane),+]: &[$crate::field::Near<W>; [$(stringify!($plane)),+].len()],
                    step: u64,
                    output: impl $crate::field::Output<W>,
                ) {
                    let (Self { $($value),* }, phase) = (self, $phase);
                    let $step = phase(step);
                    output.put($body)
                }
            }

            $crate::Stencil::of(Written { $($value: $value.to_owned(),)* })
        }
    };
}

/// What [`stencil!`] writes for a rule on `N` planes.
#[doc(hidden)]
pub trait Formula<const N: usize>: Send + Sync + 'static {
    /// After how many steps the rule is the same again; 0 for never.
    const PERIOD: u64;

    /// Written out plane by plane, since a loop that the compiler did not unroll would keep it
    /// from dropping all that the rule does not read.
    fn each_plane<T>(make: impl FnMut(usize) -> T) -> [T; N];

    fn apply<W: Word>(&self, planes: &[Near<W>; N], step: u64, output: impl Output<W>);
}

/// Takes a rule's result, so that the rule need not declare how many planes that has.
#[doc(hidden)]
pub trait Output<W> {
    fn put<const PLANES: usize>(self, planes: [W; PLANES]);
}

/// How far a rule looks along each axis.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub x: usize,
    pub y: usize,
}

/// One pass over a field, with its types erased so that all else compiles only once.
pub(super) trait Pass: Send + Sync {
    fn sweep(&self, step: u64, sheets: (&Sheet, &mut Sheet), strips: &[Strip]);

    /// See [`sweep_short_row`]. Never called on a pass that looks up or down.
    fn sweep_short_row(&self, first_step: u64, row: (&[u128], u128), states: &mut [u128]);

    fn probe(&self, step: u64, background: PlaneSet) -> Findings;
}

struct Swept<F, const N: usize>(F);

impl<F: Formula<N>, const N: usize> Pass for Swept<F, N> {
    fn sweep(&self, step: u64, sheets: (&Sheet, &mut Sheet), strips: &[Strip]) {
        sweep(&self.0, step, sheets, strips);
    }

    fn sweep_short_row(&self, first_step: u64, row: (&[u128], u128), states: &mut [u128]) {
        sweep_short_row(&self.0, first_step, row, states);
    }

    fn probe(&self, step: u64, background: PlaneSet) -> Findings {
        probe(&self.0, step, background)
    }
}

#[derive(Clone)]
pub(super) struct Stage {
    pub pass: Arc<dyn Pass>,
    pub planes_in: usize,
    pub planes_out: usize,
    pub reach: Reach,
    /// Whether an empty background is known to stay empty.
    pub keeps_empty: bool,
    /// About the nanoseconds that one line takes.
    pub line_cost: u64,
}

/// One step of an automaton, in one stage or several. Write one with [`stencil!`].
#[derive(Clone)]
pub struct Stencil {
    pub(super) stages: Vec<Stage>,
    /// After how many steps the rule is the same again, if ever.
    pub(super) period: Option<u64>,
    /// Of all the stages together.
    pub(super) reach: Reach,
    /// Whether some stage sees as far as the edge, whatever its reach says.
    pub(super) far_sighted: bool,
}

impl Stencil {
    #[doc(hidden)]
    pub fn of<F: Formula<N>, const N: usize>(formula: F) -> Self {
        const { assert!(N <= MOST_PLANES, "a rule has at most 64 planes") };
        Self::of_pass(Arc::new(Swept(formula)), N, F::PERIOD)
    }

    pub(super) fn of_pass(pass: Arc<dyn Pass>, planes_in: usize, period: u64) -> Self {
        let period = (1..=LONGEST_PERIOD).contains(&period).then_some(period);
        let mut all = pass.probe(0, 0);
        for phase in 1..period.unwrap_or(0) {
            let Findings { background, reach, gates, .. } = pass.probe(phase, 0);
            all.reach = Reach { x: all.reach.x.max(reach.x), y: all.reach.y.max(reach.y) };
            (all.background, all.gates) = (all.background | background, all.gates.max(gates));
        }
        // What a rule without a period will read at later steps cannot be known.
        let reach =
            if period.is_some() { all.reach } else { Reach { x: MOST_REACH, y: MOST_REACH } };
        let keeps_empty = period.is_some() && all.background == 0;
        let line_cost = all.gates / 8 + (planes_in + all.planes) as u64;
        let stage =
            Stage { pass, planes_in, planes_out: all.planes, reach, keeps_empty, line_cost };
        Self { stages: vec![stage], period, reach, far_sighted: false }
    }

    #[inline]
    pub(super) fn last_and_earlier(&self) -> (&Stage, &[Stage]) {
        self.stages.split_last().expect("a rule has a stage")
    }

    /// This rule and then `next`, together as one step. `next` reads the planes that this rule
    /// gives, which may be more than the field has.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        self.stages.extend(next.stages);
        let common = |(a, b): (u64, u64)| (a..=LONGEST_PERIOD).find(|n| n % a == 0 && n % b == 0);
        Self {
            stages: self.stages,
            period: self.period.zip(next.period).and_then(common),
            reach: Reach { x: self.reach.x + next.reach.x, y: self.reach.y + next.reach.y },
            far_sighted: self.far_sighted || next.far_sighted,
        }
    }
}
