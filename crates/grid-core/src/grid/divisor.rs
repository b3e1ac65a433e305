//! Division by a number that stays the same, such as a grid's width.

/// A divisor with its reciprocal, since a multiplication is quicker than a division.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    value: u32,
    /// 2^63 / `value`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    #[inline]
    pub(crate) fn new(value: usize) -> Self {
        Self { value: value as u32, reciprocal: (1_u64 << 63).div_ceil(value as u64) }
    }

    #[inline(always)]
    pub(crate) fn value(self) -> u32 {
        self.value
    }

    /// The quotient and the remainder. They are exact while `number` × the divisor is below 2^63.
    #[inline(always)]
    pub(crate) fn divide(self, number: u32) -> (u32, u32) {
        let quotient =
            ((u128::from(2 * u64::from(number)) * u128::from(self.reciprocal)) >> 64) as u32;
        (quotient, number - quotient * self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_is_exact_for_every_size_of_grid() {
        for value in [1, 2, 3, 141, (1 << 22) - 1, (1 << 28) - 1, 1 << 28] {
            let last_multiple = u32::MAX / value * value;
            for number in [0, value - 1, value, last_multiple - 1, last_multiple, u32::MAX] {
                let expected = (number / value, number % value);
                assert_eq!(Divisor::new(value as usize).divide(number), expected);
            }
        }
    }
}
