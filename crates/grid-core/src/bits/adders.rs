//! Counts the neighbours of all the cells of a word at once, with the adder circuits of hardware.
//!
//! A count is held as one word for each binary digit. A full adder, [`Word::add3`], turns three
//! words into the low and the high digit of their sum. Each row is first added across, and three
//! such sums are then added down, so a row's sum serves three rows of cells:
//!
//! ```text
//! a a a   ->  (low, high) of the row above  \
//! b x b   ->  (low, high) of the two b       >  the Sum for x
//! c c c   ->  (low, high) of the row below  /
//! ```

use fearless_simd::prelude::*;

use super::view::Row;
use super::word::Word;
use crate::geometry::Neighbourhood;

impl<W: Word> Row<W> {
    #[inline(always)]
    pub fn new(west: W, centre: W, east: W) -> Self {
        let (low, high) = W::add3(west, east, centre);
        Self { west, centre, east, low, high, sides: (west ^ east, west & east) }
    }

    /// The rows of two words whose cells are neighbours, which share the sum of those two.
    #[inline(always)]
    pub fn side_by_side(west: W, [left, right]: [W; 2], east: W) -> [Self; 2] {
        let (first, second) = (W::add3(left, right, west), W::add3(left, right, east));
        [
            Self { low: first.0, high: first.1, ..Self::new(west, left, right) },
            Self { low: second.0, high: second.1, ..Self::new(left, right, east) },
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

/// For each cell, the count `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
///
/// The two `twos` are left unadded, because most rules can decide without that last carry.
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
            Neighbourhood::Moore => {
                Self::of_three((above.low, above.high), middle.sides, (below.low, below.high))
            }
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

/// The cells at which the number with these binary `digits`, lowest first, is `number`. `any` is
/// any word of their kind.
#[inline(always)]
pub(crate) fn digits_equal<W: Word>(digits: &[W], any: W, number: u8) -> W {
    let mut equal = any.filled(if number >> digits.len() == 0 { !0 } else { 0 });
    for (place, &digit) in digits.iter().enumerate() {
        equal &= if number >> place & 1 == 1 { digit } else { !digit };
    }
    equal
}

/// Like [`digits_equal`], for the cells at which it is `number` or more.
#[inline(always)]
pub(crate) fn digits_at_least<W: Word>(digits: &[W], any: W, number: u8) -> W {
    let mut enough = any.filled(!0);
    for (place, &digit) in digits.iter().enumerate() {
        enough = if number >> place & 1 == 1 { digit & enough } else { digit | enough };
    }
    if number >> digits.len() == 0 { enough } else { enough.filled(0) }
}
