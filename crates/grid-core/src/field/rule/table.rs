//! A function of up to nine cells that is known only at run time.

use crate::bits::{TruthTable, Word};

/// Up to this many inputs, a tree of gates is faster than [`Word::look_up`].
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
    outputs: TruthTable,
    /// Any function is an exclusive-or of products of its inputs. For few inputs, this has all
    /// ones for each product that is part of the function.
    products: [u64; 1 << FEW_INPUTS],
}

impl<const INPUTS: usize> Table<INPUTS> {
    /// The table whose output is `output(index)`, where the inputs are the binary digits of
    /// `index` and the first input is the highest.
    pub fn from_fn(output: impl FnMut(usize) -> bool) -> Self {
        const { assert!(0 < INPUTS && INPUTS <= 9, "a table has from 1 to 9 inputs") };
        let outputs = TruthTable::from_fn(1 << INPUTS, output);
        Self { products: products(&outputs), outputs }
    }

    /// The output for these inputs.
    #[inline(always)]
    pub fn look_up<W: Word>(&self, inputs: [W; INPUTS]) -> W {
        let any = inputs[0];
        if const { INPUTS > FEW_INPUTS } {
            let mut nine = [any.filled(0); 9];
            nine[9 - INPUTS..].copy_from_slice(&inputs);
            return W::look_up(&self.outputs, nine);
        }
        // Split on an input `x`, the function is `f0 ^ x & f1`. The gates are written out, since a
        // loop might not be unrolled.
        macro_rules! gates {
            ($first:expr;) => { any.filled(self.products[$first]) };
            ($first:expr; $digit:literal $($lower:literal)*) => {
                gates!($first; $($lower)*)
                    ^ inputs[inputs.len() - 1 - $digit] & gates!($first + (1 << $digit); $($lower)*)
            };
        }
        match const { INPUTS } {
            1 => gates!(0; 0),
            2 => gates!(0; 1 0),
            3 => gates!(0; 2 1 0),
            4 => gates!(0; 3 2 1 0),
            5 => gates!(0; 4 3 2 1 0),
            _ => unreachable!("more inputs are looked up above"),
        }
    }
}

/// Turns the first outputs into the products that add up to them (the Möbius transform).
fn products(outputs: &TruthTable) -> [u64; 1 << FEW_INPUTS] {
    let mut bits =
        (0..1 << FEW_INPUTS).rfold(0, |bits, index| bits << 1 | u64::from(outputs.get(index)));
    for distance in [1, 2, 4, 8, 16] {
        let lower_halves = u64::MAX / ((1 << distance) + 1);
        bits ^= (bits & lower_halves) << distance;
    }
    std::array::from_fn(|index| (bits >> index & 1).wrapping_neg())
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
