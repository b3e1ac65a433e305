//! The cells of a space, a byte each, and one step of them.
//!
//! A byte holds two generations, in its bits 0 and 4. So a step works in place, and up to 15 bytes
//! can be added without one generation's count spilling into the other's. Where memory is
//! short, four slices share each byte, one bit further up each, and adding them takes longer.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::bits::{Bitmap, dispatch};
use crate::geometry::Point;
use crate::life::rule::Rule;

/// The bytes in a vector.
pub(super) const LANES: usize = 32;
/// The slices that are added up in one pass.
const GROUP: usize = 9;

/// The two generations of the first slice in a byte.
const BOTH: u8 = 0x11;
/// How many slices can share a byte.
pub(super) const SHARERS: usize = 4;

type Vectors = [[u8; LANES]];

/// Slices of one size, one after another.
#[derive(Clone)]
pub(super) struct Slices {
    pub width: usize,
    pub height: usize,
    /// Each slice's rows, then spare bytes that let a vector overshoot. After the last slice comes
    /// one that stays empty, and stands for all that are missing.
    bytes: Vec<u8>,
    shared: bool,
    /// For each slice, the empty one included, the generations in which it has a live cell.
    bits_in_use: Vec<u8>,
    /// The bit that holds the present generation, of the first slice in a byte.
    alive: u8,
}

impl Slices {
    #[inline]
    pub fn new(first: &Bitmap) -> Self {
        let mut slices = Self::empty(first.width(), first.height(), 1, false);
        first.for_each_word(|Point { x, y }, bits| {
            let cells = &mut slices.bytes[y as usize * first.width() + x as usize..];
            (0..=bits.ilog2()).zip(cells).for_each(|(x, cell)| *cell = (bits >> x & 1) as u8);
            slices.bits_in_use[0] = 1;
        });
        slices
    }

    fn empty(width: usize, height: usize, count: usize, shared: bool) -> Self {
        let blocks = if shared { count / SHARERS } else { count } + 1;
        let bytes = vec![0; blocks * (width * height + LANES)];
        Self { width, height, bytes, shared, bits_in_use: vec![0; count + 1], alive: 1 }
    }

    /// The same cells with `margin` dead ones on every side, among `count` slices.
    #[inline]
    pub fn padded(&self, margin: usize, count: usize, shared: bool) -> Self {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        let mut padded = Self::empty(width, height, count, shared);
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
    fn place(&self, index: usize) -> (usize, usize) {
        let (block, shift) =
            if self.shared { (index / SHARERS, index % SHARERS) } else { (index, 0) };
        (block * self.size(), shift)
    }

    /// The bit that holds a slice's present generation.
    #[inline(always)]
    fn bit(&self, index: usize) -> u8 {
        self.alive << self.place(index).1
    }

    #[inline(always)]
    fn cells(&self, index: usize) -> &[u8] {
        &self.bytes[self.place(index).0..][..self.size()]
    }

    pub fn len(&self) -> usize {
        self.bits_in_use.len() - 1
    }

    /// Without the empty slice, whose memory is never written.
    pub fn memory(&self) -> usize {
        self.len().div_ceil(if self.shared { SHARERS } else { 1 }) * self.size()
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

    #[inline]
    pub fn population(&self, index: usize) -> u64 {
        let (vectors, bit) = (self.cells(index).as_chunks().0, self.bit(index));
        dispatch!(simd => {
            let mut total = 0;
            for cells in vectors {
                let alive = (u8x32::load_array_ref(simd, cells) & bit).simd_eq(bit);
                total += u64::from(alive.to_bitmask().count_ones());
            }
            total
        })
    }

    /// The bytes from one slice to the next.
    #[inline]
    fn size(&self) -> usize {
        self.width * self.height + LANES
    }

    fn rows(&self, index: usize) -> impl Iterator<Item = &[u8]> {
        self.cells(index).chunks(self.width).take(self.height)
    }
}

/// All that a run needs beside its cells, so that a step allocates nothing.
pub(super) struct Stepper {
    /// For each slice, those that touch it, itself included.
    neighbour_lists: Vec<usize>,
    list_length: usize,
    /// For one slice, the live cells at each place in all that touch it. A border of zeros lets the
    /// first and last cells look at their neighbours.
    sums: Vec<u8>,
    /// Whether a dead cell is born, and a live one survives, by the live cells in its block.
    born: [u8; 16],
    survives: [u8; 16],
}

impl Stepper {
    /// `neighbour_lists` has a list for each slice, all of one length.
    #[inline]
    pub fn new(slices: &Slices, mut neighbour_lists: Vec<usize>, rule: Rule) -> Self {
        neighbour_lists.iter_mut().for_each(|index| *index = slices.len().min(*index));
        let mask = |lives: bool| u8::from(lives).wrapping_neg();
        Self {
            list_length: neighbour_lists.len() / slices.len(),
            neighbour_lists,
            sums: vec![0; slices.size() + 2 * (slices.width + 1)],
            born: std::array::from_fn(|block| mask(rule.next(false, block as u8))),
            survives: std::array::from_fn(|block| {
                mask(block > 0 && rule.next(true, block as u8 - 1))
            }),
        }
    }

    /// Advances by one generation, after which only `rows` of the first `count` slices can have
    /// live cells. Neither may shrink from one call to the next, and the first and last column
    /// must be empty, since the end of one row runs on into the start of the next.
    #[inline]
    pub fn step(&mut self, slices: &mut Slices, count: usize, rows: Range<usize>) {
        let (width, size, alive) = (slices.width, slices.size(), slices.alive);
        let (start, vectors) = (rows.start * width, (rows.len() * width).div_ceil(LANES));
        dispatch!(simd => for index in 0..count {
            let near = &self.neighbour_lists[index * self.list_length..][..self.list_length];
            let (first, shift) = slices.place(index);
            if !near.iter().any(|&near| slices.is_live(near)) {
                if std::mem::take(&mut slices.bits_in_use[index]) != 0 {
                    slices.bytes[first..][..size].iter_mut().for_each(|cell| *cell &= !(BOTH << shift));
                }
                continue;
            }
            let sums = &mut self.sums[width + 1 + start..].as_chunks_mut().0[..vectors];
            match slices.shared {
                true => add_shared_slices(simd, slices, near, start, sums),
                false => add_slices(simd, slices, near, start, sums),
            }
            let cells = &mut slices.bytes[first + start..].as_chunks_mut().0[..vectors];
            let next = self.apply_rule(simd, &self.sums[start..], width, alive << shift, cells) >> shift;
            slices.bits_in_use[index] = slices.bits_in_use[index] & alive | next;
        });
        slices.alive = other_bit(alive);
    }

    /// Writes the next generation of `cells`, given the `sums` from the first one's upper left
    /// neighbour on. Returns that generation's bit if any cell has it, and otherwise 0.
    #[inline(always)]
    fn apply_rule<S: Simd>(
        &self,
        simd: S,
        sums: &[u8],
        width: usize,
        alive: u8,
        cells: &mut Vectors,
    ) -> u8 {
        let next = other_bit(alive);
        let born = u8x32::block_splat(u8x16::load_array(simd, self.born)) & next;
        let survives = u8x32::block_splat(u8x16::load_array(simd, self.survives)) & next;
        // Each row has a vector's neighbours on the left, and then those on the right.
        let length = cells.len() * LANES + 2;
        let rows = [&sums[..length], &sums[width..][..length], &sums[2 * width..][..length]];
        let [above, middle, below] = [
            rows[0].array_windows::<{ LANES + 2 }>().step_by(LANES),
            rows[1].array_windows::<{ LANES + 2 }>().step_by(LANES),
            rows[2].array_windows::<{ LANES + 2 }>().step_by(LANES),
        ];
        let mut in_use = u8x32::splat(simd, 0);
        for (cells, ((above, middle), below)) in cells.iter_mut().zip(above.zip(middle).zip(below))
        {
            let block = three(simd, above)
                .saturating_add(three(simd, middle))
                .saturating_add(three(simd, below));
            // No rule asks about more than 9, so 15 stands for all that is more.
            let block = block.min(15);
            let old = u8x32::load_array_ref(simd, cells);
            let is_dead = (old & alive).simd_eq(0);
            let new = is_dead.select(
                born.swizzle_dyn_within_blocks(block),
                survives.swizzle_dyn_within_blocks(block),
            );
            *cells = *(old & !next | new);
            in_use |= new;
        }
        if (in_use & next).simd_eq(0).all_true() { 0 } else { next }
    }
}

#[inline(always)]
fn other_bit(alive: u8) -> u8 {
    alive.rotate_left(4)
}

/// Each of the middle sums with the one on either side. Three times 81 slices fits in a byte.
#[inline(always)]
fn three<S: Simd>(simd: S, sums: &[u8; LANES + 2]) -> u8x32<S> {
    u8x32::from_slice(simd, &sums[..LANES])
        + u8x32::from_slice(simd, &sums[1..=LANES])
        + u8x32::from_slice(simd, &sums[2..])
}

/// Counts the live cells at each place in the slices `near`, from byte `start` on.
#[inline(always)]
fn add_slices(simd: impl Simd, slices: &Slices, near: &[usize], start: usize, sums: &mut Vectors) {
    let (size, shift) = (slices.size(), slices.alive.trailing_zeros());
    for (group, near) in near.chunks(GROUP).enumerate() {
        let vectors = sums.len();
        let part = |place: usize| -> &Vectors {
            let first = near.get(place).map_or(slices.len(), |&index| index) * size + start;
            &slices.bytes[first..].as_chunks().0[..vectors]
        };
        // Written out, so that the compiler sees their lengths and checks no index below.
        let parts: [_; GROUP] =
            [part(0), part(1), part(2), part(3), part(4), part(5), part(6), part(7), part(8)];
        let earlier = if group == 0 { 0 } else { !0 };
        for at in 0..vectors {
            let mut both = u8x32::splat(simd, 0);
            for part in parts {
                both += u8x32::load_array_ref(simd, &part[at]);
            }
            sums[at] = *((both >> shift & 15) + (u8x32::load_array_ref(simd, &sums[at]) & earlier));
        }
    }
}

/// [`add_slices`], for slices that share their bytes.
#[inline(always)]
fn add_shared_slices(
    simd: impl Simd,
    slices: &Slices,
    near: &[usize],
    start: usize,
    sums: &mut Vectors,
) {
    sums.fill([0; LANES]);
    for &index in near.iter().filter(|&&index| slices.is_live(index)) {
        let (vectors, bit) = (slices.cells(index)[start..].as_chunks().0, slices.bit(index));
        for (sum, cells) in sums.iter_mut().zip(vectors) {
            let alive = (u8x32::load_array_ref(simd, cells) & bit).min(1);
            *sum = *(u8x32::load_array_ref(simd, sum) + alive);
        }
    }
}
