//! A rectangle with one bit a cell.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use itertools::iproduct;

use super::{Block, Row, dispatch, low_bits};
use crate::{Bounds, Error, Grid, Point};

/// The most words in a [`Bitmap`]: 1 GiB.
const WORD_LIMIT: usize = 1 << 27;

/// A rectangle with one bit a cell, its top left cell at (0, 0), of at most 1 GiB.
///
/// `&`, `|`, `^` and `!` act on every cell at once, and panic if the sizes differ.
///
/// ```
/// use grid_core::text;
///
/// let (left, top) = (text::picture("#.\n#.")?, text::picture("##\n..")?);
/// assert_eq!((!left & &top).to_string(), ".#\n..\n");
/// # Ok::<(), text::ParseError>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Bitmap {
    width: usize,
    height: usize,
    /// Words in a row. A row ends in at least one spare bit, and spare words surround the rows.
    /// All that is spare is zero, so loops can run over the words without minding the edges.
    stride: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap with no cell set. Fails if it has no cells or is too large.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::Invalid("the board is empty".into()));
        }
        if Self::bytes_for(width, height) / 8 > WORD_LIMIT {
            return Err(Error::limit(format!("a {width}×{height} board"), "1 GiB"));
        }
        Ok(Self::blank(width, height))
    }

    /// The cells of `grid` whose value passes `test`.
    pub fn from_grid<T>(grid: &Grid<T>, test: impl Fn(&T) -> bool) -> Self {
        let mut bitmap = Self::blank(grid.width(), grid.height());
        for (y, row) in grid.rows().enumerate() {
            for (word, cells) in bitmap.row_mut(y).iter_mut().zip(row.chunks(64)) {
                *word = cells.iter().rfold(0, |bits, cell| bits << 1 | u64::from(test(cell)));
            }
        }
        bitmap
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell at `point` is set. Cells outside are not.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        let (x, y) = (point.x as usize, point.y as usize);
        self.contains(point) && self.row(y)[x / 64] >> (x % 64) & 1 == 1
    }

    /// Sets or clears the cell at `point`. Panics if it is outside.
    #[track_caller]
    pub fn set(&mut self, point: Point, value: bool) {
        assert!(self.contains(point), "{point:?} is outside the bitmap");
        let (x, y) = (point.x as usize, point.y as usize);
        let word = &mut self.row_mut(y)[x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }

    /// The number of cells that are set.
    pub fn population(&self) -> u64 {
        dispatch!(_ => {
            let mut total = 0;
            for word in &self.words {
                total += u64::from(word.count_ones());
            }
            total
        })
    }

    #[inline]
    fn contains(&self, point: Point) -> bool {
        (point.x as u64) < self.width as u64 && (point.y as u64) < self.height as u64
    }

    pub(crate) fn bytes_for(width: usize, height: usize) -> usize {
        (width / 64 + 1).saturating_mul(height.saturating_add(2)).saturating_mul(8)
    }

    pub(crate) fn blank(width: usize, height: usize) -> Self {
        let stride = width / 64 + 1;
        Self { width, height, stride, words: vec![0; (height + 2) * stride + 10] }
    }

    pub(crate) fn blank_like(&self) -> Self {
        Self::blank(self.width, self.height)
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[1 + (y + 1) * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[1 + (y + 1) * self.stride..][..self.stride]
    }

    /// All rows, one after another.
    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[1 + self.stride..][..self.height * self.stride]
    }

    /// Calls `visit` with the first cell and the bits of each word that has a cell set.
    pub(crate) fn for_each_word(&self, mut visit: impl FnMut(Point, u64)) {
        for y in 0..self.height {
            for (column, &bits) in self.row(y).iter().enumerate().filter(|(_, bits)| **bits != 0) {
                visit(Point::new(64 * column as i64, y as i64), bits);
            }
        }
    }

    /// The smallest rectangle around the set cells, if the top left cell stands at `corner`.
    pub(crate) fn bounds_from(&self, corner: Point) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        self.for_each_word(|start, bits| {
            let [min, max] = [bits.trailing_zeros(), bits.ilog2()]
                .map(|x| corner + start + Point::new(x.into(), 0));
            all = Some(all.into_iter().fold(Bounds { min, max }, Bounds::union));
        });
        all
    }

    /// Sets the cells from `start` on that are set in `bits`, all of which must lie inside.
    pub(crate) fn insert_word(&mut self, start: Point, bits: u64) {
        let skipped = bits.trailing_zeros();
        let (x, bits) = ((start.x + i64::from(skipped)) as usize, bits >> skipped);
        let index = 1 + (start.y as usize + 1) * self.stride + x / 64;
        let wide = u128::from(bits) << (x % 64);
        self.words[index] |= wide as u64;
        self.words[index + 1] |= (wide >> 64) as u64;
    }

    /// The same cells with `margin` clear ones on every side.
    pub(crate) fn padded(&self, margin: usize) -> Self {
        let mut padded = Self::blank(self.width + 2 * margin, self.height + 2 * margin);
        let corner = Point::new(1, 1) * margin as i64;
        self.for_each_word(|start, bits| padded.insert_word(start + corner, bits));
        padded
    }

    /// Copies the cells to `blocks`, which are empty and cover the bitmap in reading order.
    pub(crate) fn copy_to_blocks<'a>(&self, blocks: impl Iterator<Item = &'a mut Block>) {
        for (words, block) in self.block_words().zip(blocks) {
            let rows = self.words[words].iter().step_by(self.stride);
            (0..64).zip(rows).for_each(|(y, &row)| *block.row_mut(y) = row);
        }
    }

    /// The inverse of [`copy_to_blocks`](Self::copy_to_blocks).
    pub(crate) fn copy_from_blocks(&mut self, blocks: &[Block]) {
        for (words, block) in self.block_words().zip(blocks) {
            let rows = self.words[words].iter_mut().step_by(self.stride);
            (0..64).zip(rows).for_each(|(y, row)| *row = block.row(y));
        }
    }

    /// For each block, the words from its first to the end of the rows.
    fn block_words(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (stride, end) = (self.stride, 1 + (self.height + 1) * self.stride);
        iproduct!((1 + stride..end).step_by(64 * stride), 0..self.width.div_ceil(64))
            .map(move |(band, column)| band + column..end)
    }

    /// Where the vectors that cover the rows start. Call [`clip`](Self::clip) after storing to them.
    #[inline(always)]
    pub(crate) fn vector_offsets(&self) -> impl Iterator<Item = usize> + use<> {
        (1 + self.stride..1 + (self.height + 1) * self.stride).step_by(8)
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, offset: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.words[offset..offset + 8])
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, offset: usize, vector: u64x8<impl Simd>) {
        vector.store_slice(&mut self.words[offset..offset + 8]);
    }

    /// The vector at `offset`, with the rows above and below it.
    #[inline(always)]
    pub(crate) fn load_rows<S: Simd>(&self, simd: S, offset: usize) -> [Row<u64x8<S>>; 3] {
        [
            Row::load(simd, &self.words[offset - self.stride - 1..]),
            Row::load(simd, &self.words[offset - 1..]),
            Row::load(simd, &self.words[offset + self.stride - 1..]),
        ]
    }

    /// Makes the spare bits zero again.
    pub(crate) fn clip(&mut self) {
        let (stride, inside) = (self.stride, low_bits(self.width % 64));
        self.rows_mut().chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= inside);
        self.words[..=stride].fill(0);
        self.words[1 + (self.height + 1) * stride..].fill(0);
    }

    #[track_caller]
    pub(crate) fn assert_same_size(&self, other: &Self) {
        assert_eq!((self.width, self.height), (other.width, other.height), "the sizes differ");
    }
}

impl Clone for Bitmap {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    /// Reuses the words, so that moving a cycle finder's landmark needs no further copy.
    fn clone_from(&mut self, source: &Self) {
        (self.width, self.height, self.stride) = (source.width, source.height, source.stride);
        self.words.clone_from(&source.words);
    }
}

macro_rules! cellwise {
    ($operator:ident, $method:ident) => {
        impl $operator<&Bitmap> for Bitmap {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, other: &Self) -> Self {
                self.assert_same_size(other);
                self.words.iter_mut().zip(&other.words).for_each(|(a, b)| *a = a.$method(b));
                self
            }
        }

        impl $operator for Bitmap {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                self.$method(&other)
            }
        }
    };
}

cellwise!(BitAnd, bitand);
cellwise!(BitOr, bitor);
cellwise!(BitXor, bitxor);

impl Not for Bitmap {
    type Output = Self;

    fn not(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clip();
        self
    }
}

/// A `.#` picture.
impl fmt::Display for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..self.height as i64).try_for_each(|y| {
            let symbol = |x| if self.get(Point::new(x, y)) { '#' } else { '.' };
            writeln!(f, "{}", (0..self.width as i64).map(symbol).collect::<String>())
        })
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
