//! Any function of nine yes-or-no inputs, as a table of its 512 outputs.
//!
//! A tree of gates would load 128 parts of the table for each vector. So the table is laid out for
//! the byte shuffles of `shuffle.rs`, for which it stays in four registers.

/// The output for each of 512 indices. Of an index, the top two bits choose the quarter, the next
/// three the bit, and the last four the byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TruthTable(pub(super) [[u8; 16]; 4]);

impl TruthTable {
    /// Indices from `length` on give `false`.
    #[inline]
    pub fn from_fn(length: usize, mut output: impl FnMut(usize) -> bool) -> Self {
        let mut quarters = [[0; 16]; 4];
        for index in 0..length {
            quarters[index >> 7][index & 15] |= u8::from(output(index)) << (index >> 4 & 7);
        }
        Self(quarters)
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0[index >> 7][index & 15] >> (index >> 4 & 7) & 1 == 1
    }

    /// The first input is the highest bit of the index.
    #[inline]
    pub fn output(&self, inputs: [bool; 9]) -> bool {
        self.get(inputs.iter().fold(0, |index, &input| index << 1 | usize::from(input)))
    }
}
