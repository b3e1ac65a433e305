//! What a field holds, in the terms of its user.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZero;
use std::sync::Arc;

use super::reach::PlaneSet;
use super::sheet::Selection;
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
        let layer = self.known_layer(symbol);
        let is_selected = self.locate(point).is_some_and(|(x, y)| {
            let place = self.sheet.layout.locate(x / 64, y);
            self.sheet.selected(&self.select(layer), place) >> (x % 64) & 1 == 1
        });
        is_selected != self.is_background(layer)
    }

    /// Whether the cells far away have `symbol`, as they can in an endless field.
    #[track_caller]
    pub fn background(&self, symbol: char) -> bool {
        self.is_background(self.known_layer(symbol))
    }

    /// The number of cells that have `symbol`. Fails if the background has it.
    pub fn population(&self, symbol: char) -> Result<u64, Error> {
        Ok(self.sheet.population(&self.select_finite(symbol)?))
    }

    /// The cells that have `symbol`, in reading order. Fails if the background has it.
    pub fn cells(&self, symbol: char) -> Result<impl Iterator<Item = Point> + use<>, Error> {
        let (cells, corner) =
            (self.sheet.cut(&self.select_finite(symbol)?, self.sheet.area()), self.corner);
        Ok(Bitmap::cells_of(cells).map(move |cell| corner + cell))
    }

    /// The smallest rectangle around the cells that have `symbol`, if there are any. If the
    /// background has the symbol, the rectangle is around the cells that do not.
    #[track_caller]
    pub fn bounds(&self, symbol: char) -> Option<Bounds> {
        self.sheet.bounds(&self.select(self.known_layer(symbol))).map(|bounds| self.placed(bounds))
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
        self.cut(self.known_layer(symbol), self.area())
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
        NonZero::new(self.planes_at(point)).map_or(0, |planes| planes.trailing_zeros() as u8 + 1)
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.edges.endless
    }

    /// The planes that have the cell at `point`.
    pub(super) fn planes_at(&self, point: Point) -> PlaneSet {
        let Some((x, y)) = self.locate(point) else { return self.sheet.background };
        let (line, lane) = self.sheet.layout.locate(x / 64, y);
        let planes = &self.sheet.lines[line * self.sheet.planes..][..self.sheet.planes];
        planes.iter().rfold(0, |all, plane| all << 1 | plane.0[lane] >> (x % 64) & 1)
    }

    /// A layer's cells in a part of the field's [`area`](Self::area).
    pub(super) fn cut(&self, layer: Layer, Bounds { min, max }: Bounds) -> Bitmap {
        let cells = match self.locate(min) {
            Some(_) => {
                let area = Bounds { min: min - self.corner, max: max - self.corner };
                self.sheet.cut(&self.select(layer), area)
            }
            None => Bitmap::blank(1, 1),
        };
        if self.is_background(layer) { !cells } else { cells }
    }

    #[inline]
    #[track_caller]
    fn known_layer(&self, symbol: char) -> Layer {
        match self.layer(symbol) {
            Ok(layer) => layer,
            Err(unknown) => panic!("{unknown}"),
        }
    }

    #[inline]
    fn is_background(&self, layer: Layer) -> bool {
        match layer {
            Layer::Plane(plane) => self.sheet.background_word(plane) != 0,
            Layer::Blank => self.edges.endless && self.sheet.background == 0,
        }
    }

    /// The cells of `layer`, or all the others if it has the background.
    #[inline]
    fn select(&self, layer: Layer) -> Selection {
        match layer {
            Layer::Plane(plane) => self.sheet.select(plane..plane + 1),
            Layer::Blank => self.sheet.select_blank(self.is_background(layer)),
        }
    }

    fn select_finite(&self, symbol: char) -> Result<Selection, Error> {
        let layer = self.layer(symbol)?;
        if self.is_background(layer) {
            return Err(Error::Invalid(format!("infinitely many cells are {symbol:?}")));
        }
        Ok(self.select(layer))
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
        (area.map(|area| self.placed(area)), self.edges, &self.legend, self.sheet.background)
    }

    /// Like `==`, but never takes part in an inspection by `cycle`.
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

/// Compares the cells, the legend and the edges, and not the steps taken.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.clock.note();
        other.clock.note();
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
