//! A rectangle with one bit a cell, stored row by row in 64-bit words.
//!
//! Bit 0 of a word is its westmost cell. Each row ends in at least one spare bit, and spare words
//! surround the rows. All that is spare is zero, so a loop can read a cell's neighbours without
//! minding the edges:
//!
//! ```text
//! 0 | 00000000 00000000 |              one word, and a spare row
//!   | ######## ####0000 |              row 0, which takes `stride` words
//!   | ######## ####0000 |              row 1
//!   | 00000000 00000000 | 0 0 0 ...    a spare row, and room for a vector to overshoot
//! ```

mod cells;
mod operators;
mod reshape;
mod vectors;

use std::fmt;

use super::scalar::{count_ones, low_bits};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Grid;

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
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "bitboard", alias = "bitset", alias = "bit plane")]
pub struct Bitmap {
    width: usize,
    height: usize,
    /// The words from the start of one row to the start of the next.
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

    /// The cells for which `test` holds. Fails like [`new`](Self::new).
    ///
    /// ```
    /// let stairs = grid_core::Bitmap::from_fn(3, 2, |cell| cell.x <= cell.y)?;
    /// assert_eq!(stairs.to_string(), "#..\n##.\n");
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn from_fn(
        width: usize,
        height: usize,
        mut test: impl FnMut(Point) -> bool,
    ) -> Result<Self, Error> {
        let mut bitmap = Self::new(width, height)?;
        for y in 0..height {
            let row = bitmap.row_mut(y);
            for x in 0..width {
                row[x / 64] |= u64::from(test(Point::new(x as i64, y as i64))) << (x % 64);
            }
        }
        Ok(bitmap)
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
    #[inline]
    #[track_caller]
    pub fn set(&mut self, point: Point, value: bool) {
        assert!(
            self.contains(point),
            "{point:?} is outside the {}×{} bitmap",
            self.width,
            self.height
        );
        let (x, y) = (point.x as usize, point.y as usize);
        let word = &mut self.row_mut(y)[x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }

    /// The number of cells that are set.
    #[doc(alias = "count_ones", alias = "popcount")]
    pub fn population(&self) -> u64 {
        count_ones(&self.words)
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
    pub(crate) fn rows(&self) -> &[u64] {
        &self.words[1 + self.stride..][..self.height * self.stride]
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[1 + self.stride..][..self.height * self.stride]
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
