//! A count for each cell, which a rule compares with numbers.

use crate::bits::{Sum, Word, digits_at_least, digits_equal};

/// How many of some cells are set, from [`Near::count`](crate::field::Near::count) or [`Count::of`].
///
/// ```
/// use grid_core::Count;
///
/// let votes = Count::of([true, false, true, true]);
/// assert!(votes.exactly(3) && votes.at_least(2) && !votes.between(1, 2));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Count<W> {
    /// The count is `ones + 2 * (twos[0] + twos[1]) + 4 * fours`. Comparing it in this form is
    /// cheaper than making the last carry.
    ones: W,
    twos: [W; 2],
    /// Binary digits, lowest first. Those from `digits` on are zero.
    fours: [W; 4],
    digits: usize,
    /// Worked out once, so that the compiler sees what `exactly(2)` and `exactly(3)` share.
    two_or_three: W,
}

impl<W: Word> Count<W> {
    /// How many of `cells` are set. There may be from 1 to 63.
    #[inline(always)]
    pub fn of<const N: usize>(cells: [W; N]) -> Self {
        const { assert!(0 < N && N < 64, "a count takes from 1 to 63 cells") };
        let none = cells[0].filled(0);
        let (mut ones, mut twos, mut fours) = (cells[0], [none; 2], [none; 4]);
        let digits = const { (usize::BITS - (N / 4).leading_zeros()) as usize };
        for pair in 0..N / 2 {
            if pair >= 2 {
                let mut carry = twos[0] & twos[1];
                twos[0] ^= twos[1];
                for digit in &mut fours[..digits] {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
            let second = if 2 * pair + 2 < N { cells[2 * pair + 2] } else { none };
            (ones, twos[pair.min(1)]) = W::add3(ones, cells[2 * pair + 1], second);
        }
        Self::new(ones, twos, fours, digits)
    }

    #[inline(always)]
    pub(super) fn of_sum(Sum { ones, twos, fours }: Sum<W>) -> Self {
        Self::new(ones, twos, [fours; 4], 1)
    }

    #[inline(always)]
    fn new(ones: W, twos: [W; 2], fours: [W; 4], digits: usize) -> Self {
        let count = Self { ones, twos, fours, digits, two_or_three: twos[0] ^ twos[1] };
        Self { two_or_three: count.two_or_three & count.fours_equal(0), ..count }
    }

    /// Whether the count is `number`.
    #[inline(always)]
    pub fn exactly(&self, number: u8) -> W {
        let ([a, b], fours) = (self.twos, number / 4);
        let pairs = match (number & 2, fours) {
            (0, 0) => !(a | b) & self.fours_equal(0),
            (0, _) => !(a ^ b) & a.choose(self.fours_equal(fours - 1), self.fours_equal(fours)),
            (_, 0) => self.two_or_three,
            _ => (a ^ b) & self.fours_equal(fours),
        };
        pairs & if number & 1 == 1 { self.ones } else { !self.ones }
    }

    /// Whether the count is `number` or more.
    #[inline(always)]
    pub fn at_least(&self, number: u8) -> W {
        let [a, b] = self.twos;
        let rest_suffices = match number % 4 {
            _ if number == 0 => return a.filled(!0),
            1 => self.ones | a | b,
            2 => a | b,
            3 => W::add3(a, b, self.ones).1,
            _ => a & b,
        };
        let fours = (number - 1) / 4;
        let enough = self.fours_at_least(fours + 1) | self.fours_at_least(fours) & rest_suffices;
        match fours {
            // The ones and twos can add up to 5 by themselves.
            1.. if number % 4 == 1 => enough | self.fours_at_least(fours - 1) & self.ones & a & b,
            _ => enough,
        }
    }

    /// Whether the count is `number` or less.
    #[inline(always)]
    pub fn at_most(&self, number: u8) -> W {
        !self.at_least(number.saturating_add(1))
    }

    /// Whether the count is from `least` to `most`, both included.
    #[inline(always)]
    pub fn between(&self, least: u8, most: u8) -> W {
        self.at_least(least) & self.at_most(most)
    }

    /// Whether the count is odd.
    #[inline(always)]
    pub fn odd(&self) -> W {
        self.ones
    }

    #[inline(always)]
    fn fours_equal(&self, number: u8) -> W {
        digits_equal(&self.fours[..self.digits], self.ones, number)
    }

    #[inline(always)]
    fn fours_at_least(&self, number: u8) -> W {
        digits_at_least(&self.fours[..self.digits], self.ones, number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const N: usize>() {
        let mut draw = 1_u64;
        for round in 0..600 {
            let cells: [bool; N] = std::array::from_fn(|_| {
                draw = draw.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
                draw >> 60 < round % 17
            });
            let (count, truth) = (Count::of(cells), cells.iter().filter(|&&set| set).count() as u8);
            for number in (0..70).chain([255]) {
                assert_eq!(count.exactly(number), truth == number, "{cells:?} {number}");
                assert_eq!(count.at_least(number), truth >= number, "{cells:?} {number}");
                assert_eq!(count.at_most(number), truth <= number, "{cells:?} {number}");
            }
            assert_eq!(count.odd(), truth % 2 == 1);
        }
    }

    #[test]
    fn comparisons_agree_with_counting() {
        for check in [check::<1>, check::<2>, check::<4>, check::<5>, check::<8>, check::<63>] {
            check();
        }
    }
}
