//! Neighbour counts and small counters, held as one word for each binary digit.

use fearless_simd::prelude::*;

use super::word::Word;
use crate::geometry::Neighbourhood;

/// Cells, and the cells on either side of them moved into the same bits.
#[derive(Clone, Copy)]
pub(crate) struct Row<W> {
    pub west: W,
    pub centre: W,
    pub east: W,
    /// `west + centre + east`, added once and used for the rows above and below.
    pub low: W,
    pub high: W,
}

impl<W: Word> Row<W> {
    #[inline(always)]
    pub fn new(west: W, centre: W, east: W) -> Self {
        let (low, high) = W::add3(west, east, centre);
        Self { west, centre, east, low, high }
    }

    #[inline(always)]
    pub fn of(span: &W::Span) -> Self {
        Self::new(W::beside(span, -1), W::beside(span, 0), W::beside(span, 1))
    }

    /// The rows of two words whose cells are neighbours, which share the sum of those two.
    #[inline(always)]
    pub fn side_by_side(west: W, [left, right]: [W; 2], east: W) -> [Self; 2] {
        let (first, second) = (W::add3(left, right, west), W::add3(left, right, east));
        [
            Self { west, centre: left, east: right, low: first.0, high: first.1 },
            Self { west: left, centre: right, east, low: second.0, high: second.1 },
        ]
    }

    /// The row of `centre`, whose lanes continue in the same lanes of `before` and `after`.
    #[inline(always)]
    pub fn between<S: Simd>(before: W, centre: W, after: W) -> Self
    where
        W: SimdInt<S, Element = u64>,
    {
        Self::new(centre << 1 | before >> 63, centre, centre >> 1 | after << 63)
    }

    /// The row of the words from `words[1]` on, in a slice that has one more word at each end.
    #[inline(always)]
    pub fn load<S: Simd>(simd: S, words: &[u64]) -> Self
    where
        W: SimdInt<S, Element = u64>,
    {
        let words = &words[..W::LEN + 2];
        Self::between(
            W::from_slice(simd, &words[..W::LEN]),
            W::from_slice(simd, &words[1..=W::LEN]),
            W::from_slice(simd, &words[2..]),
        )
    }
}

/// The eight cells around each cell. The three above and the three below are (low, high) sums.
#[derive(Clone, Copy)]
pub(crate) struct Ring<W> {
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

/// A neighbour count with its last carry not yet made: `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
#[derive(Clone, Copy)]
pub(crate) struct Sum<W> {
    pub ones: W,
    pub twos: [W; 2],
    pub fours: W,
}

impl<W: Word> Sum<W> {
    /// The sum of three two-bit numbers, each given as (low, high).
    #[inline(always)]
    pub fn of_three(a: (W, W), b: (W, W), c: (W, W)) -> Self {
        let (ones, carry) = W::add3(a.0, b.0, c.0);
        let (twos, fours) = W::add3(a.1, b.1, c.1);
        Self { ones, twos: [carry, twos], fours }
    }

    /// The live cells of the 3×3 block around each of the middle row's cells, itself included.
    #[inline(always)]
    pub fn of_block([a, b, c]: &[Row<W>; 3]) -> Self {
        Self::of_three((a.low, a.high), (b.low, b.high), (c.low, c.high))
    }

    /// The live neighbours of the middle row's cells.
    #[inline(always)]
    pub fn neighbours(neighbourhood: Neighbourhood, [above, middle, below]: &[Row<W>; 3]) -> Self {
        let none = middle.centre.filled(0);
        match neighbourhood {
            Neighbourhood::Moore => Self::of_three(
                (above.low, above.high),
                (middle.west ^ middle.east, middle.west & middle.east),
                (below.low, below.high),
            ),
            Neighbourhood::Hex => {
                let upper = W::add3(above.west, above.centre, middle.west);
                let lower = W::add3(middle.east, below.centre, below.east);
                let (twos, fours) = W::add3(upper.1, lower.1, upper.0 & lower.0);
                Self { ones: upper.0 ^ lower.0, twos: [twos, none], fours }
            }
            Neighbourhood::VonNeumann => {
                let (low, high) = W::add3(above.centre, middle.west, middle.east);
                Self { ones: low ^ below.centre, twos: [high, low & below.centre], fours: none }
            }
        }
    }
}

/// Counters from 0 to 15, lowest digit first.
#[derive(Clone, Copy)]
pub(crate) struct Counter<W>(pub [W; 4]);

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
