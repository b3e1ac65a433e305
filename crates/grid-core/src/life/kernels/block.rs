//! Squares of 64×64 cells, called blocks, and their 32×32 quarters, called leaves.
//!
//! The unbounded plane is stored in blocks because each stands alone, so a pattern pays only for
//! where its cells are. HashLife needs a square that it can hash, and four of its leaves join
//! into a block.
//!
//! A row is one word. The rows are dealt out to eight vectors like cards, so the rows above and
//! below those of one vector are the same lanes of other vectors, and no lanes have to move:
//!
//! ```text
//!            lane 0   lane 1   ...   lane 7
//! vector 0   row 0    row 8          row 56
//! vector 1   row 1    row 9          row 57
//! ...
//! vector 7   row 7    row 15         row 63
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x8};

use crate::bits::{Row, Vector, count_ones};

/// 64×64 cells. A row is a word with its westmost cell in bit 0. The rows are dealt across eight
/// vectors: row `y` is lane `y / 8` of vector `y % 8`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Block(pub [[u64; 8]; 8]);

/// The half blocks that a change can reach soon, among the 3×3 blocks around it.
///
/// Each field has a bit for each of the nine blocks, in reading order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reached {
    pub upper: u16,
    pub lower: u16,
}

impl Reached {
    /// Which of [`Block::UPPER`] and [`Block::LOWER`] are reached in the block at `place`.
    #[inline]
    pub fn halves(self, place: usize) -> u8 {
        (self.upper >> place & 1) as u8 * Block::UPPER
            + (self.lower >> place & 1) as u8 * Block::LOWER
    }
}

impl Block {
    /// The first and the last 32 rows of a block, as bits of a set of halves.
    pub const UPPER: u8 = 1;
    pub const LOWER: u8 = 2;
    pub const EMPTY: Self = Self([[0; 8]; 8]);

    #[inline]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8][y / 8]
    }

    pub fn population(&self) -> u64 {
        count_ones(self.0.as_flattened())
    }

    /// The first and last live column, then the first and last live row.
    pub fn extent(&self) -> Option<[u32; 4]> {
        let columns = self.0.as_flattened().iter().fold(0, |all, row| all | row);
        let top = (0..64).find(|&y| self.row(y) != 0)?;
        let bottom = (0..64).rfind(|&y| self.row(y) != 0)?;
        Some([columns.trailing_zeros(), columns.ilog2(), top as u32, bottom as u32])
    }

    /// The half blocks that come within 8 cells of a cell in which `self` and `other` differ.
    #[inline(always)]
    pub fn reach_of_changes(&self, other: &Self) -> Reached {
        let mut lanes = [0; 8];
        for (new, old) in self.0.iter().zip(&other.0) {
            for lane in 0..8 {
                lanes[lane] |= new[lane] ^ old[lane];
            }
        }
        let across = |cells: u64| {
            u16::from(cells & 0xFF != 0)
                | u16::from(cells != 0) << 1
                | u16::from(cells >> 56 != 0) << 2
        };
        // A lane is 8 rows, so a change reaches the lanes next to its own.
        let inner = lanes[3] | lanes[4];
        Reached {
            upper: across(lanes[0] | lanes[1] | lanes[2] | inner) << 3 | across(lanes[7]) << 6,
            lower: across(lanes[0]) | across(inner | lanes[5] | lanes[6] | lanes[7]) << 3,
        }
    }

    /// The block made of four leaves, in reading order.
    #[inline(always)]
    pub fn join(simd: impl Simd, [nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut block = Self::EMPTY;
        for (index, vector) in block.0.iter_mut().enumerate() {
            let west = nw.vector(simd, index).combine(sw.vector(simd, index));
            let east = ne.vector(simd, index).combine(se.vector(simd, index));
            *vector = *west.zip_low(east).combine(west.zip_high(east)).bitcast::<u64x8<_>>();
        }
        block
    }

    /// The leaf whose top left cell is at (`x`, `y`), where `y` is a multiple of 8.
    #[inline(always)]
    pub fn leaf(&self, x: usize, y: usize) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        for (part, whole) in leaf.0.iter_mut().zip(&self.0) {
            for lane in 0..4 {
                part[lane] = (whole[y / 8 + lane] >> x) as u32;
            }
        }
        leaf
    }
}

/// The lanes from `at` on of the middle block's vector `index`. Indices -1 and 8 reach into the
/// blocks above and below.
#[inline(always)]
pub(super) fn dealt_row<S: Simd, W: Vector<S>>(
    simd: S,
    around: &[&Block; 9],
    index: isize,
    at: usize,
) -> Row<W> {
    Row::between(
        dealt_lanes(simd, [around[0], around[3], around[6]], index, at),
        dealt_lanes(simd, [around[1], around[4], around[7]], index, at),
        dealt_lanes(simd, [around[2], around[5], around[8]], index, at),
    )
}

#[inline(always)]
fn dealt_lanes<S: Simd, W: Vector<S>>(
    simd: S,
    [north, own, south]: [&Block; 3],
    index: isize,
    at: usize,
) -> W {
    let lanes = W::from_slice(simd, &own.0[index.rem_euclid(8) as usize][at..][..W::LEN]);
    match index {
        -1 => {
            let before = if at == 0 { &north.0[7] } else { &own.0[7][..at] };
            let before = W::from_slice(simd, &before[before.len() - W::LEN..]);
            match const { W::LEN } {
                8 => before.slide::<7>(lanes),
                4 => before.slide::<3>(lanes),
                _ => before.slide::<1>(lanes),
            }
        }
        8 => {
            let after = if at + W::LEN == 8 { &south.0[0] } else { &own.0[0][at + W::LEN..] };
            lanes.slide::<1>(W::from_slice(simd, &after[..W::LEN]))
        }
        _ => lanes,
    }
}

/// 32×32 cells: a quarter of a [`Block`], dealt in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leaf(pub [[u32; 4]; 8]);

impl Leaf {
    pub const EMPTY: Self = Self([[0; 4]; 8]);

    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8][y / 8]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8][y / 8]
    }

    #[inline(never)]
    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }

    /// The middle of four leaves, in reading order.
    #[inline]
    pub fn middle([nw, ne, sw, se]: [&Self; 4]) -> Self {
        Self(std::array::from_fn(|index| {
            let across = |west: &Self, east: &Self, lane: usize| {
                west.0[index][lane] >> 16 | east.0[index][lane] << 16
            };
            [across(nw, ne, 2), across(nw, ne, 3), across(sw, se, 0), across(sw, se, 1)]
        }))
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, index: usize) -> u32x4<S> {
        u32x4::load_array(simd, self.0[index])
    }
}
