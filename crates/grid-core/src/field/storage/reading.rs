//! What a field holds, in the terms of its user.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::reach::PlaneSet;
use super::sheet::Sheet;
use super::state::{Field, Layer};
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, Point};

/// The legend's first symbol stands for the cells that are in no plane. A symbol that is not in the
/// legend is an error, or a panic in the methods that cannot fail.
impl Field {
    /// Whether the cell at `point` has `symbol`. Outside a field that has edges, no cell has any.
    #[inline]
    #[track_caller]
    pub fn get(&self, symbol: char, point: Point) -> bool {
        match self.known_layer(symbol) {
            Layer::Plane(plane) => self.has(plane, point),
            Layer::Blank => {
                self.planes_at(point) == 0 && (self.edges.endless || self.locate(point).is_some())
            }
        }
    }

    /// Whether the cells far away have `symbol`, as they can in an endless field.
    #[track_caller]
    pub fn background(&self, symbol: char) -> bool {
        match self.known_layer(symbol) {
            Layer::Plane(plane) => self.sheet.background_word(plane) != 0,
            Layer::Blank => self.edges.endless && self.sheet.background == 0,
        }
    }

    /// The number of cells that have `symbol`. Fails if the background has it.
    pub fn population(&self, symbol: char) -> Result<u64, Error> {
        let (sheet, plane) = self.finite_plane(symbol)?;
        Ok(sheet.population(plane))
    }

    /// The cells that have `symbol`, in reading order. Fails if the background has it.
    pub fn cells(&self, symbol: char) -> Result<impl Iterator<Item = Point> + use<>, Error> {
        let (sheet, plane) = self.finite_plane(symbol)?;
        let corner = self.corner;
        Ok(Bitmap::cells_of(sheet.cut(plane, sheet.area())).map(move |cell| corner + cell))
    }

    /// The smallest rectangle around the cells that have `symbol`, if there are any. If the
    /// background has the symbol, the rectangle is around the cells that do not.
    #[track_caller]
    pub fn bounds(&self, symbol: char) -> Option<Bounds> {
        let (sheet, plane) = self.as_plane(self.known_layer(symbol));
        sheet.bounds(plane..plane + 1).map(|bounds| self.placed(bounds))
    }

    /// The whole of a field that has edges. For an endless one, the smallest rectangle outside
    /// which all is background, or else the cell at (0, 0).
    pub fn area(&self) -> Bounds {
        let origin = Bounds { min: Point::default(), max: Point::default() };
        self.used_area().map_or(origin, |area| self.placed(area))
    }

    /// The cells of the [`area`](Self::area) that have `symbol`.
    #[track_caller]
    pub fn bitmap(&self, symbol: char) -> Bitmap {
        let (sheet, plane) = self.as_plane(self.known_layer(symbol));
        let cells =
            self.used_area().map_or_else(|| Bitmap::blank(1, 1), |area| sheet.cut(plane, area));
        if self.background(symbol) { !cells } else { cells }
    }

    /// The steps taken or skipped so far, up to `u64::MAX`.
    pub fn steps(&self) -> u64 {
        self.clock.elapsed()
    }

    pub(crate) fn legend(&self) -> &[char] {
        &self.legend
    }

    /// The place in the legend of the first plane that has this cell.
    pub(crate) fn state(&self, point: Point) -> u8 {
        (0..self.sheet.planes).find(|&plane| self.has(plane, point)).map_or(0, |at| at as u8 + 1)
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.edges.endless
    }

    /// The planes that have the cell at `point`.
    pub(super) fn planes_at(&self, point: Point) -> PlaneSet {
        (0..self.sheet.planes).rfold(0, |all, plane| all << 1 | u64::from(self.has(plane, point)))
    }

    /// A plane's cells in a part of the field's [`area`](Self::area).
    pub(super) fn cut(&self, plane: usize, Bounds { min, max }: Bounds) -> Bitmap {
        let cells = match self.locate(min) {
            Some(_) => {
                self.sheet.cut(plane, Bounds { min: min - self.corner, max: max - self.corner })
            }
            None => Bitmap::blank(1, 1),
        };
        if self.sheet.background_word(plane) != 0 { !cells } else { cells }
    }

    #[inline]
    #[track_caller]
    fn known_layer(&self, symbol: char) -> Layer {
        match self.layer(symbol) {
            Ok(layer) => layer,
            Err(unknown) => panic!("{unknown}"),
        }
    }

    /// A sheet and one of its planes, which has the cells of `layer`.
    fn as_plane(&self, layer: Layer) -> (Cow<'_, Sheet>, usize) {
        match layer {
            Layer::Plane(plane) => (Cow::Borrowed(&self.sheet), plane),
            Layer::Blank => (Cow::Owned(self.sheet.blank_cells(self.edges.endless)), 0),
        }
    }

    fn finite_plane(&self, symbol: char) -> Result<(Cow<'_, Sheet>, usize), Error> {
        let (sheet, plane) = self.as_plane(self.layer(symbol)?);
        match sheet.background_word(plane) {
            0 => Ok((sheet, plane)),
            _ => Err(Error::Invalid(format!("infinitely many cells are {symbol:?}"))),
        }
    }

    #[inline]
    fn has(&self, plane: usize, point: Point) -> bool {
        let stored =
            self.locate(point).map_or(0, |(x, y)| self.sheet.word(plane, x / 64, y) >> (x % 64));
        (stored ^ self.sheet.background_word(plane)) & 1 == 1
    }

    /// The words of the used area, which are the same however the sheet is laid out.
    fn words(&self, area: Option<Bounds>) -> impl Iterator<Item = u64> {
        area.into_iter().flat_map(move |Bounds { min, max }| {
            let columns = (min.x as usize..=max.x as usize).step_by(64);
            itertools::iproduct!(0..self.sheet.planes, min.y as usize..=max.y as usize, columns)
                .map(|(plane, y, x)| self.sheet.cells_from(plane, x, y))
        })
    }

    /// All that makes two fields equal, apart from the words of the used area.
    fn outline(&self, area: Option<Bounds>) -> impl Eq + Hash {
        let corners = area.map(|area| self.placed(area)).map(|area| (area.min, area.max));
        (corners, self.edges, &self.legend, self.sheet.background)
    }

    /// Like `==`, but never takes part in an inspection of the clocks.
    pub(in crate::field) fn has_same_cells(&self, other: &Self) -> bool {
        let frame = |field: &Self| (field.corner, field.edges, field.sheet.background);
        if Arc::ptr_eq(&self.sheet.layout, &other.sheet.layout) && frame(self) == frame(other) {
            // Only copies of one field share a layout, so the legends are equal too.
            return !self.sheet.differs(&other.sheet, &self.sheet.layout.strips);
        }
        let (ours, theirs) = (self.used_area(), other.used_area());
        self.outline(ours) == other.outline(theirs) && self.words(ours).eq(other.words(theirs))
    }
}

/// Compares the cells, the legend and the edges, and not the steps taken. The functions of
/// [`cycle`](crate::cycle) also tell the phases of a rule apart.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.clock.compare_with(&other.clock);
        self.has_same_cells(other)
    }
}

impl Eq for Field {}

impl Hash for Field {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let area = self.used_area();
        self.outline(area).hash(hasher);
        self.words(area).for_each(|word| hasher.write_u64(word));
    }
}

/// The [`area`](Field::area) in the symbols of the legend. A cell in several planes shows the first.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Bounds { min, max } = self.area();
        (min.y..=max.y).try_for_each(|y| {
            let symbol = |x| self.legend[usize::from(self.state(Point::new(x, y)))];
            writeln!(f, "{}", (min.x..=max.x).map(symbol).collect::<String>())
        })
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from {:?}\n{self}", self.area().min)
    }
}
