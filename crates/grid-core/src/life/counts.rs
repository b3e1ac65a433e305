//! The neighbour counts at which a cell is born or survives, as bits.

use crate::bits::Word;
use crate::geometry::Neighbourhood;

/// A whole rule in one number, since only numbers can be const parameters.
///
/// ```text
/// bits 32..     the size of the neighbourhood: 4, 6 or 8
/// bits 16..=24  whether a live cell survives with 0 to 8 live neighbours
/// bits  0..=8   whether a dead cell is born with 0 to 8 live neighbours
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Counts(pub u64);

impl Counts {
    pub const CONWAY: Self = Self::new(Neighbourhood::Moore, &[3], &[2, 3]).unwrap();

    /// `None` if a count is larger than the neighbourhood.
    pub const fn new(neighbourhood: Neighbourhood, born: &[u8], survive: &[u8]) -> Option<Self> {
        let size = neighbourhood.offsets().len();
        match (as_bits(born, size), as_bits(survive, size)) {
            (Some(born), Some(survive)) => Some(Self((size as u64) << 32 | survive << 16 | born)),
            _ => None,
        }
    }

    #[inline(always)]
    pub const fn neighbourhood(self) -> Neighbourhood {
        match self.0 >> 32 {
            4 => Neighbourhood::VonNeumann,
            6 => Neighbourhood::Hex,
            _ => Neighbourhood::Moore,
        }
    }

    /// Bit `n` is the next state of a cell that is `alive` or not, and has `n` live neighbours.
    #[inline(always)]
    pub const fn next_states(self, alive: bool) -> u16 {
        (self.0 >> (16 * alive as u8)) as u16
    }

    #[inline(always)]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        neighbours <= 8 && self.next_states(alive) >> neighbours & 1 == 1
    }
}

const fn as_bits(mut counts: &[u8], most: usize) -> Option<u64> {
    let mut bits = 0;
    while let [count, rest @ ..] = counts {
        if *count as usize > most {
            return None;
        }
        bits |= 1 << *count;
        counts = rest;
    }
    Some(bits)
}

/// What a rule does at the two counts `2n` and `2n + 1`, in a form that gates can apply.
///
/// Within such a pair, the next state depends only on whether the count is odd and the cell is
/// alive. Any function of those two is an exclusive-or of some of `1`, `odd`, `alive` and
/// `odd & alive`. The field named after a term is all ones if the function has that term.
#[derive(Clone, Copy)]
pub(super) struct CountPair {
    /// Whether any cell lives at these counts. If none does, a caller can skip the pair.
    pub used: bool,
    constant: u64,
    odd: u64,
    alive: u64,
    odd_and_alive: u64,
}

impl CountPair {
    /// The pairs for the counts from 0 to 9.
    #[inline]
    pub const fn all(rule: Counts) -> [Self; 5] {
        [
            Self::new(rule, 0),
            Self::new(rule, 2),
            Self::new(rule, 4),
            Self::new(rule, 6),
            Self::new(rule, 8),
        ]
    }

    const fn new(rule: Counts, even: u8) -> Self {
        const fn mask(set: bool) -> u64 {
            (set as u64).wrapping_neg()
        }
        let (born, born_odd) = (rule.next(false, even), rule.next(false, even + 1));
        let (stays, stays_odd) = (rule.next(true, even), rule.next(true, even + 1));
        Self {
            used: born | born_odd | stays | stays_odd,
            constant: mask(born),
            odd: mask(born ^ born_odd),
            alive: mask(born ^ stays),
            odd_and_alive: mask(born ^ born_odd ^ stays ^ stays_odd),
        }
    }

    /// The next state of those cells whose count is one of this pair.
    #[inline(always)]
    pub fn next<W: Word>(&self, odd: W, alive: W) -> W {
        let if_dead = odd.filled(self.constant) ^ odd & odd.filled(self.odd);
        let change = odd.filled(self.alive) ^ odd & odd.filled(self.odd_and_alive);
        if_dead ^ alive & change
    }
}
