//! Turns tests of many cells into bits, so that a scan need not branch at every cell.

/// The `flags` as bits, with the first as the lowest.
#[inline(always)]
pub(crate) fn pack_flags(flags: &[bool; 64]) -> u64 {
    let mut word = 0;
    for (group, eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        // The multiplication gathers the lowest bit of each byte in the highest byte.
        let bytes = u64::from_le_bytes(eight.map(u8::from));
        word |= bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * group);
    }
    word
}

/// A bit for each of the first 64 pairs of cells from `a` and `b`, which is set where `test` holds.
#[inline(always)]
pub(crate) fn test_pairs<T>(a: &[T], b: &[T], test: impl Fn(&T, &T) -> bool) -> u64 {
    let mut flags = [false; 64];
    // With a known length, the compiler tests a whole vector of cells at once.
    match (a.first_chunk::<64>(), b.first_chunk::<64>()) {
        (Some(a), Some(b)) => (0..64).for_each(|i| flags[i] = test(&a[i], &b[i])),
        _ => flags.iter_mut().zip(a.iter().zip(b)).for_each(|(flag, (a, b))| *flag = test(a, b)),
    }
    pack_flags(&flags)
}

/// The positions of the set bits in a sequence of words, from the lowest bit of the first word.
pub(crate) struct SetBits<I> {
    words: I,
    /// The bits of the current word that are still to come, and the position of its lowest bit.
    word: u64,
    first: u32,
}

impl<I: Iterator<Item = u64>> SetBits<I> {
    #[inline(always)]
    pub(crate) fn new(words: I) -> Self {
        Self { words, word: 0, first: 0_u32.wrapping_sub(64) }
    }
}

impl<I: Iterator<Item = u64>> Iterator for SetBits<I> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        while self.word == 0 {
            (self.word, self.first) = (self.words.next()?, self.first.wrapping_add(64));
        }
        let position = self.first + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(position)
    }
}

/// A set of bits with *ranks*: it tells at once how many set bits come before any position.
pub(crate) struct RankedBits {
    /// Each word, with the number of set bits before it.
    pub words: Vec<(u64, u32)>,
    /// The number of set bits in all.
    pub count: u32,
}

impl RankedBits {
    pub(crate) fn new(words: &[u64]) -> Self {
        let mut count = 0;
        let counted = |&word: &u64| {
            count += word.count_ones();
            (word, count - word.count_ones())
        };
        Self { words: words.iter().map(counted).collect(), count }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, position: u32) -> u32 {
        let (word, before) = self.words[position as usize / 64];
        before + (word & ((1 << (position % 64)) - 1)).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn bits_give_back_the_cells_that_pass(
            length in prop::sample::select(vec![0, 1, 63, 64, 65, 127, 128, 129, 200]),
            cells in prop::collection::vec(0..3_u8, 200),
        ) {
            let words = cells[..length].chunks(64).map(|cells| test_pairs(cells, cells, |&cell, _| cell == 0));
            let expected = (0..length as u32).filter(|&offset| cells[offset as usize] == 0);
            prop_assert!(SetBits::new(words).eq(expected));
        }
    }
}
