//! The neighbour counts at which a cell is born or survives, as bits.

use crate::geometry::Neighbourhood;

/// One number, since only numbers can be const parameters: a bit for each birth count from bit 0,
/// one for each survival count from bit 16, and the neighbourhood's size from bit 32.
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

    #[inline(always)]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        neighbours <= 8 && self.0 >> (16 * alive as u8 + neighbours) & 1 == 1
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
