//! A function of up to nine cells that is known only at run time.
//!
//! Any such function is an exclusive-or of products of its inputs. Split on one input `x`, it is
//! `f0 ^ x & f1`, so a tree of those gates works it out for a whole word of cells at once.

use crate::bits::Word;

/// With more inputs than this, it pays to work out all 16 functions of the last two beforehand.
const FEW_INPUTS: usize = 5;

/// An output for each combination of `INPUTS` cells, from 1 to 9 of them.
///
/// ```
/// use grid_core::Table;
///
/// let rule_110 = Table::<3>::from_fn(|index| 110 >> index & 1 == 1);
/// assert!(rule_110.look_up([true, true, false]));
/// assert!(!rule_110.look_up([true, false, false]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<const INPUTS: usize> {
    /// For few inputs: all ones for each product that is part of the function.
    products: [u64; 1 << FEW_INPUTS],
    /// For many: the same as bits, four to a byte.
    quartets: [u8; 128],
}

impl<const INPUTS: usize> Table<INPUTS> {
    /// The table whose output is `output(index)`, where the inputs are the binary digits of
    /// `index` and the first input is the highest.
    pub fn from_fn(mut output: impl FnMut(usize) -> bool) -> Self {
        const { assert!(0 < INPUTS && INPUTS <= 9, "a table has from 1 to 9 inputs") };
        let mut bits = [0_u64; 8];
        for index in 0..1 << INPUTS {
            bits[index / 64] |= u64::from(output(index)) << (index % 64);
        }
        let bits = as_products(bits);
        Self {
            products: std::array::from_fn(|index| (bits[0] >> index & 1).wrapping_neg()),
            quartets: std::array::from_fn(|at| (bits[at / 16] >> (at % 16 * 4) & 15) as u8),
        }
    }

    /// The output for these inputs.
    #[inline(always)]
    pub fn look_up<W: Word>(&self, inputs: [W; INPUTS]) -> W {
        let any = inputs[0];
        if const { INPUTS <= FEW_INPUTS } {
            return tree::<W, INPUTS, 0>(
                &inputs,
                #[inline(always)]
                |product| any.filled(self.products[product]),
            );
        }
        let (early, late) = inputs.split_at(INPUTS.saturating_sub(6));
        let functions = functions_of_two(late[4], late[5]);
        // A loop over the first inputs keeps the code small enough to compile quickly.
        let mut parts = [any; 8];
        let groups = self.quartets.as_chunks::<16>().0;
        for (part, quartets) in parts[..1 << early.len()].iter_mut().zip(groups) {
            *part = tree::<W, 4, 0>(
                &late[..4],
                #[inline(always)]
                |leaf| functions[usize::from(quartets[leaf] & 15)],
            );
        }
        tree::<W, INPUTS, 6>(
            early,
            #[inline(always)]
            |part| parts[part],
        )
    }
}

/// Turns outputs into the products that add up to them (the Möbius transform).
fn as_products(mut bits: [u64; 8]) -> [u64; 8] {
    for distance in [1, 2, 4, 8, 16, 32] {
        let lower_halves = u64::MAX / ((1 << distance) + 1);
        bits = bits.map(|word| word ^ (word & lower_halves) << distance);
    }
    for distance in [1, 2, 4] {
        for word in (0..8).filter(|word| word & distance != 0) {
            bits[word] ^= bits[word - distance];
        }
    }
    bits
}

/// Function `n` is the exclusive-or of those of 1, `b`, `a` and `a & b` whose bit is set in `n`.
#[inline(always)]
fn functions_of_two<W: Word>(a: W, b: W) -> [W; 16] {
    let (none, both, only_a, only_b) = (a.filled(0), a & b, a & !b, b & !a);
    let (odd, either) = (a ^ b, a | b);
    #[rustfmt::skip]
    let functions = [
        none, !none, b, !b, a, !a, odd, !odd,
        both, !both, only_b, !only_b, only_a, !only_a, either, !either,
    ];
    functions
}

/// The exclusive-or of each leaf with the inputs that the digits of its index name.
/// There are `N - UNUSED` inputs, at most five.
/// The gates are written out, since a loop might not be unrolled.
#[inline(always)]
fn tree<W: Word, const N: usize, const UNUSED: usize>(
    inputs: &[W],
    leaf: impl Fn(usize) -> W,
) -> W {
    macro_rules! gates {
        ($first:expr;) => { leaf($first) };
        ($first:expr; $digit:literal $($lower:literal)*) => {
            gates!($first; $($lower)*)
                ^ inputs[inputs.len() - 1 - $digit] & gates!($first + (1 << $digit); $($lower)*)
        };
    }
    match const { N.saturating_sub(UNUSED) } {
        0 => gates!(0;),
        1 => gates!(0; 0),
        2 => gates!(0; 1 0),
        3 => gates!(0; 2 1 0),
        4 => gates!(0; 3 2 1 0),
        _ => gates!(0; 4 3 2 1 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const INPUTS: usize>() {
        for seed in 0..20_usize {
            let output = |index: usize| ((index + 3) * (index + seed) * 2_654_435 % 1009) % 2 == 1;
            let table = Table::<INPUTS>::from_fn(output);
            for index in 0..1 << INPUTS {
                let inputs = std::array::from_fn(|input| index >> (INPUTS - 1 - input) & 1 == 1);
                assert_eq!(table.look_up(inputs), output(index), "{INPUTS} inputs, {index}");
            }
        }
    }

    #[test]
    fn every_entry_reads_back() {
        for check in [check::<1>, check::<3>, check::<5>, check::<6>, check::<7>, check::<9>] {
            check();
        }
    }
}
