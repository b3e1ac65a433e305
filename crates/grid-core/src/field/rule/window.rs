//! What a rule can read during a sweep: five lines of a strip, and of the strips on either side.

use fearless_simd::Simd;

use super::seen::Seen;
use crate::bits::{Row, Vector, View};
use crate::field::storage::layout::{GHOSTS, LANES, VectorLine};

/// A line with the two before it and the two after it, for each of `N` planes.
type FiveLines<const N: usize> = [[VectorLine; N]; 2 * GHOSTS + 1];

/// The lines around those that a rule is computing.
#[derive(Clone, Copy)]
pub(in crate::field) struct LineWindow<'a, S, const N: usize> {
    simd: S,
    west: &'a FiveLines<N>,
    own: &'a FiveLines<N>,
    east: &'a FiveLines<N>,
    /// The first of the lanes that one of the processor's vectors holds.
    lane: usize,
}

impl<'a, S: Simd, const N: usize> LineWindow<'a, S, N> {
    /// The first five lines of each strip, if there are so many.
    #[inline(always)]
    pub fn new(
        simd: S,
        [west, own, east]: [&'a [[VectorLine; N]]; 3],
        lane: usize,
    ) -> Option<Self> {
        let (west, own, east) = (west.first_chunk()?, own.first_chunk()?, east.first_chunk()?);
        Some(Self { simd, west, own, east, lane })
    }

    #[inline(always)]
    pub fn at<V: Vector<S>>(&self, plane: usize, dx: i64, dy: i64) -> V {
        // An offset that is known only at run time then costs two loads and three shifts.
        let (first, second) = if dx < 0 { (self.west, self.own) } else { (self.own, self.east) };
        let (line, cells) = ((dy + GHOSTS as i64) as usize, dx as u32 % 64);
        let first = V::read(self.simd, &first[line][plane].0, self.lane % LANES);
        let second = V::read(self.simd, &second[line][plane].0, self.lane % LANES);
        first >> cells | second << 1 << (63 - cells)
    }

    /// The three cells `dy` below, and their sum.
    #[inline(always)]
    pub fn row<V: Vector<S>>(&self, plane: usize, dy: i64) -> Row<V> {
        Row::new(self.at(plane, -1, dy), self.at(plane, 0, dy), self.at(plane, 1, dy))
    }
}

/// One plane of a [`LineWindow`], read as vectors of type `V`.
#[derive(Clone, Copy)]
pub struct WindowView<'a, S, V, const N: usize> {
    pub(in crate::field) window: &'a LineWindow<'a, S, N>,
    pub(in crate::field) plane: usize,
    /// The rows from one above to one below, which a sweep carries along for each plane that has a
    /// name of its own. The compiler drops what the rule does not use.
    pub(in crate::field) rows: Option<&'a [Row<V>; 3]>,
}

/// The word on which a sweep runs a rule.
pub type WindowWord<'a, S, V, const N: usize> = Seen<V, WindowView<'a, S, V, N>>;

impl<S: Simd, V: Vector<S>, const N: usize> View<Seen<V, Self>> for WindowView<'_, S, V, N> {
    #[inline(always)]
    fn at(self, dx: i64, dy: i64) -> Seen<V, Self> {
        Seen::new(self.window.at(self.plane, dx, dy))
    }

    #[inline(always)]
    fn later(self, planes: usize) -> Self {
        Self { plane: self.plane + planes, rows: None, ..self }
    }

    #[inline(always)]
    fn summed_row(self, dy: i64) -> Option<Row<Seen<V, Self>>> {
        Some(self.rows?[(dy + 1) as usize].map(Seen::new))
    }
}

crate::debug::summarise!([S, V, const N: usize] WindowView<'_, S, V, N>);
