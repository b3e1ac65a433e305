//! A rule as the core sees it: the trait that [`stencil!`](crate::stencil!) implements, and the
//! small tools of its expansion.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, u64x4, u64x8};

use super::near::Near;
use super::output::Output;
#[cfg(target_arch = "x86_64")]
use super::{output::LineOutput, window::WindowWord};
use crate::bits::{View, Word};

/// A rule that reads `N` planes under `NAMES` names, each for one plane or for an array of them.
#[doc(hidden)]
pub trait Formula<const N: usize, const NAMES: usize>: Send + Sync + 'static {
    /// After how many steps the rule is the same again; 0 for never.
    const PERIOD: u64;
    /// Each name, with its number of planes.
    const PLANE_NAMES: &'static [(&'static str, usize)];

    /// Calls `make` with the place of each name and that of its first plane. The calls are written
    /// out, since a loop that was not unrolled would keep the compiler from dropping unused values.
    fn each_name<T>(make: impl FnMut(usize, usize) -> T) -> [T; NAMES];

    fn apply<W: Word>(rule: &Self, views: Views<W, NAMES>, step: u64, output: impl Output<W>);

    #[cfg(target_arch = "x86_64")]
    fn apply_avx2<'a, const PHASE: u64>(
        token: Avx2,
        rule: &Self,
        views: Views<Avx2Word<'a, N>, NAMES>,
        step: u64,
        output: LineOutput<Avx2Word<'a, N>, PHASE>,
    );

    #[cfg(target_arch = "x86_64")]
    fn apply_avx512<'a, const PHASE: u64>(
        token: Avx512,
        rule: &Self,
        views: Views<Avx512Word<'a, N>, NAMES>,
        step: u64,
        output: LineOutput<Avx512Word<'a, N>, PHASE>,
    );
}

/// The word of a sweep over `N` planes with AVX2.
#[cfg(target_arch = "x86_64")]
pub type Avx2Word<'a, const N: usize> = WindowWord<'a, Avx2, u64x4<Avx2>, N>;

/// The word of a sweep over `N` planes with AVX-512.
#[cfg(target_arch = "x86_64")]
pub type Avx512Word<'a, const N: usize> = WindowWord<'a, Avx512, u64x8<Avx512>, N>;

/// For each of a rule's names, the view of its first plane.
#[doc(hidden)]
pub struct Views<W: Word, const NAMES: usize>(pub(in crate::field) [W::View; NAMES]);

#[doc(hidden)]
impl<W: Word, const NAMES: usize> Views<W, NAMES> {
    #[inline(always)]
    pub fn plane(&self, name: usize) -> Near<W> {
        Near::new(self.0[name])
    }

    #[inline(always)]
    pub fn planes<const COUNT: usize>(&self, name: usize) -> [Near<W>; COUNT] {
        let first = self.0[name];
        std::array::from_fn(
            #[inline(always)]
            |index| Near::new(first.later(index)),
        )
    }
}

/// Takes the place of the library's `map` on a rule's array of planes. That one copies the array and
/// is often not inlined, which costs six times the time.
#[doc(hidden)]
pub trait MapPlanes<W: Word, const N: usize> {
    fn map<T>(&self, convert: impl FnMut(&Near<W>) -> T) -> [T; N];
}

impl<W: Word, const N: usize> MapPlanes<W, N> for [Near<W>; N] {
    #[inline(always)]
    fn map<T>(&self, mut convert: impl FnMut(&Near<W>) -> T) -> [T; N] {
        std::array::from_fn(
            #[inline(always)]
            |plane| convert(&self[plane]),
        )
    }
}

/// The planes of one name: the length of its array, or else one.
pub const fn planes_named(length: &[usize]) -> usize {
    if let [length] = length { *length } else { 1 }
}

/// A value that a rule was given without `&`. Its body gets a copy if the type is `Copy`, and
/// otherwise a reference.
#[doc(hidden)]
pub struct Held<'a, T>(pub &'a T);

#[doc(hidden)]
impl<T: Copy> Held<'_, T> {
    #[inline(always)]
    pub fn for_the_body(self) -> T {
        *self.0
    }
}

/// The method that a [`Held`] falls back on.
#[doc(hidden)]
pub trait NotCopy<'a, T> {
    fn for_the_body(self) -> &'a T;
}

impl<'a, T> NotCopy<'a, T> for Held<'a, T> {
    #[inline(always)]
    fn for_the_body(self) -> &'a T {
        self.0
    }
}

crate::debug::summarise!([W: Word, const N: usize] Views<W, N>);
crate::debug::summarise!([T] Held<'_, T>);
