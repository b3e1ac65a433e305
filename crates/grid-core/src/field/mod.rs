//! Any local rule on bit planes: the usual home of an automaton.
//!
//! A [`Field`] holds the cells, and [`stencil!`](crate::stencil!) writes the rule. Only the sweep
//! over the cells is compiled for each rule. Edges, growth, cycles and metering are compiled once.

mod rule;
mod schedule;
mod storage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use crate::bits::Word;
pub use rule::count::Count;
pub use rule::near::Near;
pub use rule::table::Table;
pub(crate) use schedule::sight::sights;
pub use schedule::stencil::Stencil;

// What `stencil!` expands to needs these.
#[doc(hidden)]
pub use rule::formula::{Formula, Output};
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
pub use {
    fearless_simd::kernel, rule::formula::Avx2Word, rule::formula::Avx512Word,
    schedule::sweep::Store,
};

use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::Point;
use crate::text::{self, ParseError};
use rule::reach::Reach;
use schedule::stencil::MOST_PLANES;
use schedule::step::Buffers;
use storage::layout::Layout;
use storage::sheet::Sheet;

/// What lies beyond the edges of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Beyond {
    /// Cells that are clear in every plane, and stay so.
    Dead,
    /// The opposite edge.
    Torus,
    /// More cells, clear at first, which follow the rule too. The field grows as it needs to.
    Endless,
}

/// Cells in up to 64 bit planes, which a [`Stencil`] moves on in time.
///
/// Each plane is known by its symbol in the text. The first cell of the text is at (0, 0).
///
/// ```
/// use grid_core::{Beyond, Context, Field, Point, stencil};
///
/// stencil! {
///     fn life([alive]) {
///         let near = alive.neighbours();
///         [near.exactly(3) | near.exactly(2) & alive.here]
///     }
/// }
///
/// let mut glider = Field::parse(".#.\n..#\n###", ".#", Beyond::Endless)?;
/// glider.advance(&life(), 4_000_000_000_000, &Context::new())?;
/// assert_eq!(glider.population('#')?, 5);
/// assert_eq!(glider.bounds('#').unwrap().min, Point::new(1, 1) * 1_000_000_000_000);
/// # anyhow::Ok(())
/// ```
#[derive(Clone)]
pub struct Field {
    sheet: Sheet,
    /// The symbol of a cell that is in no plane, and then each plane's.
    legend: Arc<[char]>,
    beyond: Beyond,
    /// Where the sheet's first cell is.
    corner: Point,
    steps: u64,
    /// In an endless field, how far in from the sheet's edges all is known to be background.
    margin: Reach,
    buffers: Buffers,
}

impl Field {
    /// Reads rows of symbols, as tolerantly as [`text::grid`].
    ///
    /// The first symbol of `legend` is a cell that is in no plane. Each of the others has a plane,
    /// in the order in which a rule names them, whether or not the text uses it. If a space is
    /// among the symbols, the text is read as a [`text::drawing`].
    /// Panics unless `legend` has from 2 to 65 different symbols.
    #[track_caller]
    pub fn parse(text: &str, legend: &str, beyond: Beyond) -> Result<Self, ParseError> {
        let legend = checked(legend).unwrap_or_else(|why| panic!("{why}"));
        let planes = text::planes(text, &legend)?;
        Ok(Self::of_planes(&planes, legend, beyond))
    }

    /// A field of these planes, which must be of one size, with a `legend` as for
    /// [`parse`](Self::parse). A cell may be in several planes.
    pub fn new(planes: &[Bitmap], legend: &str, beyond: Beyond) -> Result<Self, Error> {
        let legend = checked(legend)?;
        if planes.len() + 1 != legend.len() {
            let (planes, symbols) = (planes.len(), legend.len());
            let reason = format!("{planes} planes need {} symbols, not {symbols}", planes + 1);
            return Err(Error::Invalid(reason));
        }
        let size = |plane: &Bitmap| (plane.width(), plane.height());
        if planes.iter().any(|plane| size(plane) != size(&planes[0])) {
            return Err(Error::Invalid("the planes differ in size".into()));
        }
        Ok(Self::of_planes(planes, legend, beyond))
    }

    fn of_planes(planes: &[Bitmap], legend: Arc<[char]>, beyond: Beyond) -> Self {
        let (width, height) = (planes[0].width(), planes[0].height());
        let (size, folded) = ((width, height), height == 1);
        let (wider, higher) =
            if beyond == Beyond::Endless { storage::growth::first_size(size) } else { size };
        let mut sheet = Sheet::new(Arc::new(Layout::new(wider, higher, folded)), planes.len(), 0);
        let margin = Reach { x: (wider - width) / 2, y: (higher - height) / 2 };
        for (plane, cells) in planes.iter().enumerate() {
            sheet.paste(plane, cells, (margin.x, margin.y));
        }
        let (corner, buffers) = (-Point::new(margin.x as i64, margin.y as i64), Buffers::default());
        Self { sheet, legend, beyond, corner, steps: 0, margin, buffers }
    }

    /// Puts the cell at `point` in the plane of `symbol`, or takes it out. An endless field grows
    /// to hold it; in any other, a point outside is an error.
    #[track_caller]
    pub fn set(&mut self, symbol: char, point: Point, value: bool) -> Result<(), Error> {
        let plane = self.plane(symbol);
        let (x, y) = match self.locate(point) {
            Some(place) => place,
            None if self.beyond == Beyond::Endless && value == self.background(symbol) => {
                return Ok(());
            }
            None if self.beyond == Beyond::Endless => self.grow_to(point)?,
            None => return Err(Error::Invalid(format!("{point:?} is outside the field"))),
        };
        // The next step's sheet has its own copy of the constant planes.
        for sheet in std::iter::once(&mut self.sheet).chain(self.buffers.next_mut()) {
            let word = sheet.word_mut(plane, x / 64, y);
            *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
        }
        let Layout { width, height, .. } = *self.sheet.layout;
        self.margin.x = self.margin.x.min(x).min(width - 1 - x);
        self.margin.y = self.margin.y.min(y).min(height - 1 - y);
        Ok(())
    }

    #[track_caller]
    fn plane(&self, symbol: char) -> usize {
        let plane = self.legend[1..].iter().position(|&known| known == symbol);
        plane.unwrap_or_else(|| panic!("no plane is {symbol:?}: they are {:?}", &self.legend[1..]))
    }

    /// The column and row of `point` in the sheet, if it is there.
    fn locate(&self, point: Point) -> Option<(usize, usize)> {
        let within = |at: i64, start, size| {
            usize::try_from(at.checked_sub(start)?).ok().filter(|&at| at < size)
        };
        let Layout { width, height, .. } = *self.sheet.layout;
        within(point.x, self.corner.x, width).zip(within(point.y, self.corner.y, height))
    }
}

fn checked(legend: &str) -> Result<Arc<[char]>, Error> {
    let symbols: Arc<[char]> = legend.chars().collect();
    let repeats = (1..symbols.len()).any(|at| symbols[..at].contains(&symbols[at]));
    if repeats || !(2..=MOST_PLANES + 1).contains(&symbols.len()) {
        let reason = format!("the legend {legend:?} must have from 2 to 65 different symbols");
        return Err(Error::Invalid(reason));
    }
    Ok(symbols)
}
