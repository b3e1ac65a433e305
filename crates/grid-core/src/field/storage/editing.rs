//! Changes to a field between steps: to a cell, to a whole plane, and to its edges.

use super::edges::Beyond;
use super::layout::Layout;
use super::state::{Field, Layer};
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, Point};

/// An edit of one plane leaves the others alone. A cell that is given the legend's first symbol
/// leaves every plane. Taking that symbol from a cell is an error if there are several planes that
/// the cell could join. An edit that fails changes nothing.
///
/// ```
/// use grid_core::{Beyond, Field, Point, text};
///
/// let mut pond = Field::parse("~~o\n.oo", ".~o", Beyond::Dead)?;
/// pond.put('o', Point::ORIGIN)?;
/// assert_eq!(pond.to_string(), "o~o\n.oo\n");
/// pond.clear('o')?;
/// pond.replace('~', &text::picture("...\n##.")?)?;
/// assert_eq!((pond.to_string().as_str(), pond.population('.')?), ("...\n~~.\n", 4));
/// # anyhow::Ok(())
/// ```
impl Field {
    /// Puts the cell at `point` in the plane of `symbol`, or takes it out.
    ///
    /// An endless field grows to hold the cell, up to 64 MiB or three times its present size. In any
    /// other, a point outside is an error.
    pub fn set(&mut self, symbol: char, point: Point, value: bool) -> Result<(), Error> {
        let planes = self.planes_at(point);
        let planes = match (self.layer(symbol)?, value) {
            (Layer::Plane(plane), _) => planes & !(1 << plane) | u64::from(value) << plane,
            (Layer::Blank, true) => 0,
            (Layer::Blank, false) if planes != 0 || self.sheet.planes == 1 => planes.max(1),
            (Layer::Blank, false) => return Err(self.no_single_plane()),
        };
        self.set_planes(point, planes)
    }

    /// Gives the cell at `point` exactly one state: it joins the plane of `symbol`, and leaves all
    /// others. The point may be wherever [`set`](Self::set) allows.
    pub fn put(&mut self, symbol: char, point: Point) -> Result<(), Error> {
        match self.layer(symbol)? {
            Layer::Plane(plane) => self.set_planes(point, 1 << plane),
            Layer::Blank => self.set_planes(point, 0),
        }
    }

    /// Takes every cell out of the plane of `symbol`, an endless background too.
    pub fn clear(&mut self, symbol: char) -> Result<(), Error> {
        match self.layer(symbol)? {
            Layer::Plane(plane) => self.fill_plane(plane, false),
            Layer::Blank if self.sheet.planes == 1 => self.fill_plane(0, true),
            Layer::Blank if self.population(symbol) == Ok(0) => {}
            Layer::Blank => return Err(self.no_single_plane()),
        }
        Ok(())
    }

    /// Puts every cell in the plane of `symbol`, an endless background too.
    pub fn fill(&mut self, symbol: char) -> Result<(), Error> {
        match self.layer(symbol)? {
            Layer::Plane(plane) => self.fill_plane(plane, true),
            Layer::Blank => (0..self.sheet.planes).for_each(|plane| self.fill_plane(plane, false)),
        }
        Ok(())
    }

    /// Makes `cells` the plane of `symbol` within the [`area`](Self::area), whose size it must have.
    /// This is the reverse of [`bitmap`](Self::bitmap).
    pub fn replace(&mut self, symbol: char, cells: &Bitmap) -> Result<(), Error> {
        let (layer, area) = (self.layer(symbol)?, self.area());
        let (width, height) = (area.width() as usize, area.height() as usize);
        if (cells.width(), cells.height()) != (width, height) {
            let given = format!("{}×{}", cells.width(), cells.height());
            return Err(Error::Invalid(format!("a {given} bitmap for a {width}×{height} field")));
        }
        if (width, height) == (1, 1) {
            // An endless field that is all background may have to move its sheet there.
            return self.set(symbol, area.min, cells.get(Point::ORIGIN));
        }
        match layer {
            Layer::Plane(plane) => self.replace_plane(plane, cells.clone(), area),
            Layer::Blank if self.sheet.planes == 1 => self.replace_plane(0, !cells.clone(), area),
            Layer::Blank => {
                let occupied = !cells.clone();
                if (self.bitmap(symbol) & &occupied).population() > 0 {
                    return Err(self.no_single_plane());
                }
                for plane in 0..self.sheet.planes {
                    let kept = self.cut(Layer::Plane(plane), area) & &occupied;
                    self.replace_plane(plane, kept, area);
                }
            }
        }
        Ok(())
    }

    /// Gives the plane of `symbol` edges of its own, dead or those of a torus. A plane between a
    /// rule's stages has the edges of the field's plane in the same place, or else the field's first
    /// edges. Fails for an endless field, whose planes all grow together.
    ///
    /// ```
    /// use grid_core::{Beyond, Field, stencil};
    ///
    /// stencil! {
    ///     fn blow([clouds, kites]) { [clouds.west(), kites.west()] }
    /// }
    ///
    /// let mut sky = Field::parse("..c\n..k", ".ck", Beyond::Torus)?.with_edges('k', Beyond::Dead)?;
    /// sky.step(&blow())?;
    /// assert_eq!(sky.to_string(), "c..\n...\n");
    /// # anyhow::Ok(())
    /// ```
    pub fn with_edges(mut self, symbol: char, beyond: Beyond) -> Result<Self, Error> {
        let Layer::Plane(plane) = self.layer(symbol)? else {
            return Err(Error::Invalid(format!("{symbol:?} has no plane, and so no edges")));
        };
        if self.edges.endless != (beyond == Beyond::Endless) {
            return Err(Error::Invalid("either all planes are endless, or none".into()));
        }
        if self.edges.wraps(plane) != (beyond == Beyond::Torus) {
            self.edges.wrapping ^= 1 << plane;
            // What has wrapped around into the ghost cells must not stay there.
            self.lay_out(Some(self.sheet.area()), self.sheet.area(), self.sheet.layout.folded);
        }
        Ok(self)
    }

    /// A new field of the cells in `area`, such as the inside of a wall. Its first cell is at (0, 0).
    /// Fails unless `area` is a part of the field's own [`area`](Self::area).
    ///
    /// ```
    /// use grid_core::{Beyond, Bounds, Field, Point};
    ///
    /// let room = Field::parse("####\n#o.#\n####", ".o#", Beyond::Dead)?;
    /// let floor = Bounds { min: Point::new(1, 1), max: Point::new(2, 1) };
    /// assert_eq!(room.cropped(floor, Beyond::Torus)?.to_string(), "o.\n");
    /// # anyhow::Ok(())
    /// ```
    pub fn cropped(&self, area: Bounds, beyond: Beyond) -> Result<Self, Error> {
        let (Bounds { min, max }, whole) = (area, self.area());
        if min.x > max.x || min.y > max.y || !whole.encloses(area) {
            return Err(Error::Invalid(format!("the field has no area from {min:?} to {max:?}")));
        }
        let planes: Vec<_> =
            (0..self.sheet.planes).map(|plane| self.cut(Layer::Plane(plane), area)).collect();
        Ok(Self::of_planes(&planes, self.legend.clone(), beyond))
    }

    fn no_single_plane(&self) -> Error {
        let blank = self.legend[0];
        Error::Invalid(format!(
            "a cell that is no longer {blank:?} needs another symbol: put it there"
        ))
    }

    /// Puts a cell in exactly these planes.
    fn set_planes(&mut self, point: Point, planes: u64) -> Result<(), Error> {
        let changes = planes ^ self.planes_at(point);
        let (x, y) = match self.locate(point) {
            Some(place) => place,
            None if self.edges.endless && changes == 0 => return Ok(()),
            None if self.edges.endless => self.grow_to(point)?,
            None => return Err(Error::Invalid(format!("{point:?} is outside the field"))),
        };
        for plane in (0..self.sheet.planes).filter(|plane| changes >> plane & 1 == 1) {
            *self.sheet.word_mut(plane, x / 64, y) ^= 1 << (x % 64);
            self.buffers.note_edit(plane);
        }
        let Layout { width, height, .. } = *self.sheet.layout;
        self.margin.x = self.margin.x.min(x.min(width - 1 - x) as i64);
        self.margin.y = self.margin.y.min(y.min(height - 1 - y) as i64);
        Ok(())
    }

    fn fill_plane(&mut self, plane: usize, value: bool) {
        self.sheet.fill(plane, value);
        if self.edges.endless {
            self.sheet.background =
                self.sheet.background & !(1 << plane) | u64::from(value) << plane;
        }
        self.buffers.note_edit(plane);
    }

    /// `area` holds all that is not background.
    fn replace_plane(&mut self, plane: usize, cells: Bitmap, area: Bounds) {
        let background = self.sheet.background_word(plane) != 0;
        self.fill_plane(plane, background);
        self.sheet.paste(plane, &if background { !cells } else { cells }, area.min - self.corner);
    }
}
