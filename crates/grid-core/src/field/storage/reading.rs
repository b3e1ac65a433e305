//! What a field holds, in the terms of its user.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::bits::Bitmap;
use crate::error::Error;
use crate::field::{Beyond, Field};
use crate::geometry::{Bounds, Point};

/// Methods that take a symbol panic if no plane has it.
impl Field {
    /// Whether the cell at `point` is in the plane of `symbol`. Outside a field that has edges, no
    /// cell is.
    #[track_caller]
    pub fn get(&self, symbol: char, point: Point) -> bool {
        self.has(self.plane(symbol), point)
    }

    /// Whether the plane of `symbol` has the cells far away, as it can in an endless field.
    #[track_caller]
    pub fn background(&self, symbol: char) -> bool {
        self.sheet.background_word(self.plane(symbol)) != 0
    }

    /// The number of cells in the plane of `symbol`. Fails if it has the background.
    #[track_caller]
    pub fn population(&self, symbol: char) -> Result<u64, Error> {
        Ok(self.sheet.population(self.finite_plane(symbol)?))
    }

    /// The cells in the plane of `symbol`, in reading order. Fails if it has the background.
    #[track_caller]
    pub fn cells(&self, symbol: char) -> Result<impl Iterator<Item = Point> + use<>, Error> {
        let (cells, corner) =
            (self.sheet.cut(self.finite_plane(symbol)?, self.sheet.area()), self.corner);
        Ok(Bitmap::cells_of(cells).map(move |cell| corner + cell))
    }

    /// The smallest rectangle outside which the plane of `symbol` is all background, unless it is
    /// so everywhere.
    #[track_caller]
    pub fn bounds(&self, symbol: char) -> Option<Bounds> {
        let plane = self.plane(symbol);
        self.sheet.bounds(plane..plane + 1).map(|bounds| self.placed(bounds))
    }

    /// The whole of a field that has edges. For an endless one, the smallest rectangle outside
    /// which all is background, or else the cell at (0, 0).
    pub fn area(&self) -> Bounds {
        let origin = Bounds { min: Point::default(), max: Point::default() };
        self.used_area().map_or(origin, |area| self.placed(area))
    }

    /// The cells of the [`area`](Self::area) that are in the plane of `symbol`.
    #[track_caller]
    pub fn bitmap(&self, symbol: char) -> Bitmap {
        let cells = match self.used_area() {
            Some(area) => self.sheet.cut(self.plane(symbol), area),
            None => Bitmap::blank(1, 1),
        };
        if self.background(symbol) { !cells } else { cells }
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn legend(&self) -> &[char] {
        &self.legend
    }

    /// The place in the legend of the first plane that has this cell.
    pub(crate) fn state(&self, point: Point) -> u8 {
        (0..self.sheet.planes).find(|&plane| self.has(plane, point)).map_or(0, |at| at as u8 + 1)
    }

    pub(crate) fn beyond(&self) -> Beyond {
        self.beyond
    }

    /// The part of the sheet that makes up the field's state.
    pub(in crate::field) fn used_area(&self) -> Option<Bounds> {
        match self.beyond {
            Beyond::Endless => self.sheet.bounds(0..self.sheet.planes),
            _ => Some(self.sheet.area()),
        }
    }

    pub(in crate::field) fn placed(&self, Bounds { min, max }: Bounds) -> Bounds {
        Bounds { min: self.corner + min, max: self.corner + max }
    }

    #[track_caller]
    pub(in crate::field) fn finite_plane(&self, symbol: char) -> Result<usize, Error> {
        match self.background(symbol) {
            true => Err(Error::Invalid(format!("infinitely many cells are {symbol:?}"))),
            false => Ok(self.plane(symbol)),
        }
    }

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

    fn outline(&self, area: Option<Bounds>) -> impl Eq + Hash {
        let corners = area.map(|area| self.placed(area)).map(|area| (area.min, area.max));
        (corners, self.beyond, self.sheet.planes, self.sheet.background)
    }
}

/// Compares the cells, and not the steps taken.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let frame =
            |field: &Self| (field.corner, field.beyond, field.sheet.planes, field.sheet.background);
        if Arc::ptr_eq(&self.sheet.layout, &other.sheet.layout) && frame(self) == frame(other) {
            return !self.sheet.differs(&other.sheet, &self.sheet.layout.strips);
        }
        let (ours, theirs) = (self.used_area(), other.used_area());
        self.outline(ours) == other.outline(theirs) && self.words(ours).eq(other.words(theirs))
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
