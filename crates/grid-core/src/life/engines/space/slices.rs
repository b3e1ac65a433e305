//! The cells of a space, in bytes.
//!
//! Four slices share each byte, and a byte holds two generations, so that a step works in place.
//!
//! ```text
//! bit   7 6 5 4   3 2 1 0
//!       D C B A   d c b a      a and A are the two generations of a cell in slice a
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::bits::{AlignedBytes, Bitmap};
use crate::geometry::Point;

/// The bytes in a vector.
pub(super) const VECTOR_BYTES: usize = 32;
/// How many slices can share a byte.
pub(super) const SHARERS: usize = 4;

/// Slices of one size, one after another.
#[derive(Clone)]
pub(super) struct Slices {
    pub width: usize,
    pub height: usize,
    /// Each slice's rows, and then spare bytes up to a whole vector.
    pub bytes: AlignedBytes,
    /// The bytes from one slice to the next.
    pub size: usize,
    /// For each slice, the generations in which it has a live cell, as the bits of a byte's first slice.
    /// One more entry stays 0, and stands for all the slices that are missing.
    pub bits_in_use: Vec<u8>,
    /// The bit that holds the present generation, of the first slice in a byte.
    pub alive: u8,
}

impl Slices {
    #[inline]
    pub fn new(first: &Bitmap) -> Self {
        let mut slices = Self::empty(first.width(), first.height(), 1);
        first.words().for_each(|(Point { x, y }, bits)| {
            let cells = &mut slices.bytes[y as usize * first.width() + x as usize..];
            (0..=bits.ilog2()).zip(cells).for_each(|(x, cell)| *cell = (bits >> x & 1) as u8);
            slices.bits_in_use[0] = 1;
        });
        slices
    }

    #[inline]
    fn empty(width: usize, height: usize, count: usize) -> Self {
        let size = (width * height).next_multiple_of(VECTOR_BYTES);
        let bytes = AlignedBytes::zeros(size * count.div_ceil(SHARERS));
        Self { width, height, bytes, size, bits_in_use: vec![0; count + 1], alive: 1 }
    }

    /// The same cells with `margin` dead ones on every side, among `count` slices.
    #[inline]
    pub fn padded(&self, margin: usize, count: usize) -> Self {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        let mut padded = Self::empty(width, height, count);
        for index in self.live() {
            let ((start, shift), alive) = (padded.place(index), self.bit(index));
            let rows = padded.bytes[start + margin * width + margin..].chunks_mut(width);
            for (to, from) in rows.zip(self.rows(index)) {
                to.iter_mut()
                    .zip(from)
                    .for_each(|(to, from)| *to |= u8::from(from & alive != 0) << shift);
            }
            padded.bits_in_use[index] = padded.alive;
        }
        padded
    }

    /// A slice's first byte, and how far up in each byte its bits lie.
    #[inline(always)]
    pub fn place(&self, index: usize) -> (usize, usize) {
        (index / SHARERS * self.size, index % SHARERS)
    }

    /// The bit that holds a slice's present generation.
    #[inline(always)]
    pub fn bit(&self, index: usize) -> u8 {
        self.alive << self.place(index).1
    }

    #[inline(always)]
    pub fn cells(&self, index: usize) -> &[u8] {
        &self.bytes[self.place(index).0..][..self.size]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bits_in_use.len() - 1
    }

    /// The slices that have a live cell.
    pub fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.is_live(index))
    }

    #[inline]
    pub fn is_live(&self, index: usize) -> bool {
        self.bits_in_use[index] & self.alive != 0
    }

    pub fn get(&self, index: usize, x: u64, y: u64) -> bool {
        (x < self.width as u64 && y < self.height as u64)
            && self.cells(index)[y as usize * self.width + x as usize] & self.bit(index) != 0
    }

    /// A slice's live cells, as the first cell and the bits of each 64 that have one.
    pub fn words(&self, index: usize) -> impl Iterator<Item = (Point, u64)> {
        let alive = self.bit(index);
        let pack = move |bits, cell: &u8| bits << 1 | u64::from(cell & alive != 0);
        let words = (0..).zip(self.rows(index)).flat_map(move |(y, row)| {
            let parts = (0..).step_by(64).zip(row.chunks(64));
            parts.map(move |(x, cells)| (Point::new(x, y), cells.iter().rfold(0, pack)))
        });
        words.filter(|&(_, bits)| bits != 0)
    }

    #[inline(always)]
    pub fn population(&self, simd: impl Simd, index: usize) -> u64 {
        let (bit, mut total) = (self.bit(index), 0);
        for cells in self.cells(index).as_chunks().0 {
            let alive = (u8x32::load_array_ref(simd, cells) & bit).simd_eq(bit);
            total += u64::from(alive.to_bitmask().count_ones());
        }
        total
    }

    fn rows(&self, index: usize) -> impl Iterator<Item = &[u8]> {
        self.cells(index).chunks(self.width).take(self.height)
    }
}
