//! Arithmetic on counters that are held as one word for each binary digit.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::bits::{Bitmap, Row, Sum, Word};

/// The eight cells around each cell. The three above and the three below are (low, high) sums.
#[derive(Clone, Copy)]
pub(super) struct Ring<W> {
    pub above: (W, W),
    pub below: (W, W),
    pub west: W,
    pub east: W,
}

impl<W: Word> Ring<W> {
    #[inline(always)]
    pub fn new([above, middle, below]: &[Row<W>; 3]) -> Self {
        let Row { west, east, .. } = *middle;
        Self { above: (above.low, above.high), below: (below.low, below.high), west, east }
    }

    /// The sum of the eight and a ninth bit, which costs no further adder.
    #[inline(always)]
    fn plus(self, ninth: W) -> Sum<W> {
        Sum::of_three(W::add3(self.west, self.east, ninth), self.above, self.below)
    }
}

/// Counters from 0 to 15, lowest digit first.
#[derive(Clone, Copy)]
pub(super) struct Counter<W>(pub [W; 4]);

impl<W: Word> Counter<W> {
    /// `value` where `mask` is set, and 0 elsewhere. A value past 15 counts as 15.
    #[inline(always)]
    pub fn masked(mask: W, value: u8) -> Self {
        let mut digits = [mask.filled(0); 4];
        for (place, digit) in digits.iter_mut().enumerate() {
            if value.min(15) >> place & 1 == 1 {
                *digit = mask;
            }
        }
        Self(digits)
    }

    /// The sum, which stops at 15.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let (sum, overflowed) = self.wrapping_plus(other);
        sum.full_at(overflowed)
    }

    /// The last four digits of the sum, and the cells at which it has a fifth.
    #[inline(always)]
    pub fn wrapping_plus(mut self, other: Self) -> (Self, W) {
        let mut carry = self.0[0].filled(0);
        for (a, b) in self.0.iter_mut().zip(other.0) {
            (*a, carry) = (*a ^ b ^ carry, *a & b | (*a ^ b) & carry);
        }
        (self, carry)
    }

    /// 15 where `mask` is set, and these counters elsewhere.
    #[inline(always)]
    pub fn full_at(self, mask: W) -> Self {
        let [a, b, c, d] = self.0;
        Self([a | mask, b | mask, c | mask, d | mask])
    }

    /// Each counter with its neighbours added, stopping at 15.
    #[inline(always)]
    pub fn plus_ring(self, ring: Ring<W>) -> Self {
        let [one, two, four, eight] = self.0;
        let sum = ring.plus(one);
        let (two, carry) = W::add3(sum.twos[0], sum.twos[1], two);
        let (four, carry) = W::add3(sum.fours, four, carry);
        Self([
            W::or_and(sum.ones, eight, carry),
            W::or_and(two, eight, carry),
            W::or_and(four, eight, carry),
            eight | carry,
        ])
    }

    /// The cells of `known`, and those whose counter reaches 16 with its neighbours added.
    #[inline(always)]
    pub fn overflowing(self, ring: Ring<W>, known: W) -> W {
        let [one, two, four, eight] = self.0;
        let Sum { twos, fours, .. } = ring.plus(one);
        let carry = W::add3(twos[0], twos[1], two).1;
        // Masking what is ready early keeps `eight` and `known` out of the longest chain of gates.
        W::add3(W::or_and(known, fours, eight), W::or_and(known, four, eight), carry).1
    }

    /// `value` where `mask` is set, and these counters elsewhere.
    #[inline(always)]
    pub fn replaced(self, mask: W, value: u8) -> Self {
        let ([a, b, c, d], new) = (self.0, Self::masked(mask, value).0);
        Self([a & !mask | new[0], b & !mask | new[1], c & !mask | new[2], d & !mask | new[3]])
    }

    #[inline(always)]
    pub fn equal_to(self, value: u8) -> W {
        let mut equal = self.0[0].filled(if value < 16 { !0 } else { 0 });
        for (place, digit) in self.0.into_iter().enumerate() {
            equal &= if value >> place & 1 == 1 { digit } else { !digit };
        }
        equal
    }

    #[inline(always)]
    pub fn at_least(self, value: u8) -> W {
        let mut enough = self.0[0].filled(!0);
        for (place, digit) in self.0.into_iter().enumerate() {
            enough = if value >> place & 1 == 1 { digit & enough } else { digit | enough };
        }
        if value < 16 { enough } else { enough.filled(0) }
    }
}

impl<S: Simd> Counter<u64x8<S>> {
    /// The vector at `offset` of four bitmaps, one for each binary digit.
    #[inline(always)]
    pub fn load(simd: S, [a, b, c, d]: &[Bitmap; 4], offset: usize) -> Self {
        Self([
            a.load(simd, offset),
            b.load(simd, offset),
            c.load(simd, offset),
            d.load(simd, offset),
        ])
    }
}
