//! Neighbour counts and small counters, held as one word for each binary digit.

use fearless_simd::prelude::*;

use super::Word;
use crate::Neighbourhood;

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

    #[inline(always)]
    pub fn count(self) -> Count<W> {
        let carry = self.twos[0] & self.twos[1];
        Count([self.ones, self.twos[0] ^ self.twos[1], self.fours ^ carry, self.fours & carry])
    }

    /// Where `self + count` is 16 or more, in fewer gates one after another than adding takes.
    /// A sum of 9 must meet a count of at least 8.
    #[inline(always)]
    pub fn overflows(self, Count([one, two, four, eight]): Count<W>) -> W {
        let (twos, carry) = W::add3(self.twos[0], self.twos[1], two);
        let late_carry = W::gate::<0x80>(twos, self.ones, one).unwrap_or(twos & self.ones & one);
        // Two of the four bits that are worth 4 must be set, and `eight` too.
        let (with_none, with_one) = (W::add3(self.fours, four, carry).1, self.fours | four | carry);
        W::or_and(with_none, with_one, late_carry) & eight
    }
}

/// Counters from 0 to 15, lowest digit first.
#[derive(Clone, Copy)]
pub(crate) struct Count<W>(pub [W; 4]);

impl<W: Word> Count<W> {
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
        self.plus_carrying(other, self.0[0].filled(0))
    }

    /// The sum, with 1 more where `carry` is set.
    #[inline(always)]
    pub fn plus_carrying(mut self, other: Self, mut carry: W) -> Self {
        for (a, b) in self.0.iter_mut().zip(other.0) {
            (*a, carry) = (*a ^ b ^ carry, *a & b | (*a ^ b) & carry);
        }
        let [a, b, c, d] = self.0;
        Self([a | carry, b | carry, c | carry, d | carry])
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
            equal = equal & if value >> place & 1 == 1 { digit } else { !digit };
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
