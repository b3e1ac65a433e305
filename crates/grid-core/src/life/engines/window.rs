//! A coarse grid of pixels over the plane, for drawing a pattern that is larger than the screen.

use super::cells::CENTRE;
use crate::bits::low_bits;
use crate::geometry::{Bounds, Point};
use crate::grid::Grid;

/// A grid of pixels over an area of the plane, each 2^`scale` cells wide.
///
/// Pixels line up with the squares of a [`Tree`](crate::Tree), so that a tree can be drawn without
/// looking inside them. The grid may therefore reach a little past the area.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "viewport")]
pub struct Window {
    scale: u8,
    /// The first and last pixel, counted from the tree's centre.
    first: (i128, i128),
    last: (i128, i128),
}

impl Window {
    /// The pixels that cover `area`. A `scale` past 63 counts as 63.
    pub fn new(area: Bounds, scale: u8) -> Self {
        let scale = scale.min(63);
        let pixel = |point| {
            let (x, y) = from_centre(point);
            (x >> scale, y >> scale)
        };
        Self { scale, first: pixel(area.min), last: pixel(area.max) }
    }

    /// A pixel is 2^`scale` cells wide.
    pub fn scale(self) -> u8 {
        self.scale
    }

    /// The number of columns and of rows.
    pub fn size(self) -> (usize, usize) {
        let count = |first: i128, last: i128| (last - first + 1).try_into().unwrap_or(usize::MAX);
        (count(self.first.0, self.last.0), count(self.first.1, self.last.1))
    }

    /// The column and row of the pixel that holds `cell`, unless it is outside.
    pub fn pixel(self, cell: Point) -> Option<Point> {
        self.pixel_at(from_centre(cell))
    }

    fn pixel_at(self, corner: (i128, i128)) -> Option<Point> {
        let (x, y) =
            ((corner.0 >> self.scale) - self.first.0, (corner.1 >> self.scale) - self.first.1);
        self.overlaps(corner, 1).then(|| Point::new(x as i64, y as i64))
    }

    /// Whether a square, placed from the centre, has a cell in the window.
    pub(super) fn overlaps(self, (x, y): (i128, i128), side: i128) -> bool {
        let along = |start: i128, first, last| {
            start >> self.scale <= last && (start + side - 1) >> self.scale >= first
        };
        along(x, self.first.0, self.last.0) && along(y, self.first.1, self.last.1)
    }
}

pub(super) fn from_centre(point: Point) -> (i128, i128) {
    (i128::from(point.x) - i128::from(CENTRE.x), i128::from(point.y) - i128::from(CENTRE.y))
}

/// The number of live cells in each pixel. Places are counted from the tree's centre.
pub(super) struct PixelCounts {
    pub window: Window,
    pub counts: Grid<f64>,
}

impl PixelCounts {
    pub fn add(&mut self, place: (i128, i128), cells: f64) {
        if let Some(pixel) = self.window.pixel_at(place) {
            self.counts[pixel] += cells;
        }
    }

    #[inline]
    pub fn add_word(&mut self, (x, y): (i128, i128), mut bits: u64) {
        while bits != 0 {
            let first = x + i128::from(bits.trailing_zeros());
            let pixel_end = ((first >> self.window.scale) + 1) << self.window.scale;
            let in_pixel = bits & low_bits((pixel_end - x).min(64) as usize);
            self.add((first, y), in_pixel.count_ones().into());
            bits ^= in_pixel;
        }
    }
}
