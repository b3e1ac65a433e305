//! What a field is made of, and how one is made.

use std::sync::Arc;

use super::buffers::Buffers;
use super::edges::{Beyond, PlaneEdges};
use super::layout::Layout;
use super::reach::{MOST_PLANES, Reach};
use super::sheet::Sheet;
use crate::bits::Bitmap;
use crate::error::Error;
use crate::geometry::{Bounds, Point};
use crate::run::clock::Clock;
use crate::text::{self, ParseError};

/// The fewest cells of background that an endless field's new sheet has on each side.
pub(super) const LEAST_SPARE: usize = 6;

/// Cells in up to 64 bit planes, which a [`Stencil`](crate::Stencil) moves on in time.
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
    pub(in crate::field) sheet: Sheet,
    /// The symbol of a cell that is in no plane, and then each plane's.
    pub(super) legend: Arc<[char]>,
    pub(in crate::field) edges: PlaneEdges,
    /// Where the sheet's first cell is.
    pub(in crate::field) corner: Point,
    pub(in crate::field) clock: Clock,
    /// The work of the calls of [`step`](Self::step) that [`repeat`](Self::repeat) has not counted.
    pub(in crate::field) step_work: u64,
    /// In an endless field, how far in from the sheet's edges all is known to be background.
    pub(super) margin: Reach,
    pub(in crate::field) buffers: Buffers,
}

/// The cells that a symbol of the legend stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::field) enum Layer {
    /// The cells that are in no plane.
    Blank,
    Plane(usize),
}

impl Field {
    /// Reads rows of symbols, as tolerantly as [`text::grid`].
    ///
    /// The first symbol of `legend` is a cell that is in no plane. Each of the others has a plane,
    /// in the order in which a rule names them, whether or not the text uses it. If a space is
    /// among the symbols, the text is read as a [`text::drawing`].
    /// The legend must have from 2 to 65 different symbols.
    pub fn parse(text: &str, legend: &str, beyond: Beyond) -> Result<Self, ParseError> {
        let legend = checked(legend).map_err(|why| ParseError::at(text, text, why.to_string()))?;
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

    pub(super) fn of_planes(planes: &[Bitmap], legend: Arc<[char]>, beyond: Beyond) -> Self {
        let (width, height) = (planes[0].width(), planes[0].height());
        let (edges, folded) = (PlaneEdges::all(beyond), height == 1);
        // An endless sheet has no unused cells, since a sweep clears those whatever the background.
        let (wider, higher) = match edges.endless {
            true => Layout::rounded_up(width + 2 * LEAST_SPARE, height + 2 * LEAST_SPARE, folded),
            false => (width, height),
        };
        let mut sheet = Sheet::new(Arc::new(Layout::new(wider, higher, folded)), planes.len(), 0);
        let margin = Reach::from(((wider - width) / 2, (higher - height) / 2));
        for (plane, cells) in planes.iter().enumerate() {
            sheet.paste(plane, cells, margin);
        }
        let (corner, buffers) = (-margin, Buffers::default());
        Self { sheet, legend, edges, corner, clock: Clock::START, step_work: 0, margin, buffers }
    }

    #[inline]
    pub(in crate::field) fn layer(&self, symbol: char) -> Result<Layer, Error> {
        match self.legend.iter().position(|&known| known == symbol) {
            Some(0) => Ok(Layer::Blank),
            Some(place) => Ok(Layer::Plane(place - 1)),
            None => Err(self.unknown(symbol)),
        }
    }

    #[cold]
    fn unknown(&self, symbol: char) -> Error {
        let legend: String = self.legend.iter().collect();
        Error::Invalid(format!("{symbol:?} is not in the legend {legend:?}"))
    }

    /// The column and row of `point` in the sheet, if it is there.
    #[inline]
    pub(super) fn locate(&self, point: Point) -> Option<(usize, usize)> {
        let within = |at: i64, start, size| {
            usize::try_from(at.checked_sub(start)?).ok().filter(|&at| at < size)
        };
        let Layout { width, height, .. } = *self.sheet.layout;
        within(point.x, self.corner.x, width).zip(within(point.y, self.corner.y, height))
    }

    /// The part of the sheet that makes up the field's state, unless all is endless background.
    pub(in crate::field) fn used_area(&self) -> Option<Bounds> {
        match self.edges.endless {
            true => self.sheet.bounds(&self.sheet.select(0..self.sheet.planes)),
            false => Some(self.sheet.area()),
        }
    }

    /// An area of the sheet in the field's coordinates.
    pub(in crate::field) fn placed(&self, Bounds { min, max }: Bounds) -> Bounds {
        Bounds { min: self.corner + min, max: self.corner + max }
    }
}

fn checked(legend: &str) -> Result<Arc<[char]>, Error> {
    let symbols: Arc<[char]> = legend.chars().collect();
    let repeats = |at| symbols[..at].contains(&symbols[at]);
    if !(2..=MOST_PLANES + 1).contains(&symbols.len()) || (1..symbols.len()).any(repeats) {
        let reason = format!("the legend {legend:?} must have from 2 to 65 different symbols");
        return Err(Error::Invalid(reason));
    }
    Ok(symbols)
}
