//! Finds the part of the plane to show, and the scale at which it fits a picture.

use anyhow::Result;
use grid_core::{Bounds, Context, Film, Lattice, Picture, Point, Window};
use grid_shell::Progress;

/// Beyond this many cells across, a hex pattern's exact left and right ends are not worth finding.
const EXACT_HEX_SIDE: u64 = 2048;

/// The cells to show. It is the same for all frames, so the view stands still.
#[derive(Clone, Copy)]
pub struct Area {
    bounds: Bounds,
    /// The least and most of `2x - y`: where cells stand on a hex lattice, in half cells. The
    /// sheared `bounds` alone would leave two wide corners empty.
    across: (i128, i128),
}

/// An [`Area`] at one scale, with the room that it then takes on the screen.
#[derive(Clone, Copy)]
pub struct Framing {
    pub window: Window,
    pub lattice: Lattice,
    /// On a hex lattice, the least `2 * column - row` that is shown.
    pub left: f64,
    /// The size on the screen, in cell widths, and in rows.
    pub width: f64,
    pub rows: usize,
}

/// Calls `visit` at the film's current step, at every `stride`-th after it, and at its last.
pub fn each_frame(
    film: &mut Film,
    stride: u64,
    label: &str,
    context: &Context,
    mut visit: impl FnMut(&Film) -> Result<()>,
) -> Result<()> {
    let progress = Progress::new(label);
    progress.during(|| {
        loop {
            visit(film)?;
            if film.step() == film.steps() {
                return Ok(());
            }
            film.advance(stride, context)?;
            progress.report(film.step(), film.steps());
        }
    })
}

impl Area {
    /// Plays the film to its end, and gives `window` or else all that its frames cover.
    pub fn covered(
        film: &mut Film,
        window: Option<Bounds>,
        stride: u64,
        context: &Context,
    ) -> Result<Self> {
        let mut all = window.map(Self::of);
        each_frame(film, stride, "running", context, |film| {
            if window.is_none() {
                all = all.into_iter().chain(Self::of_frame(film, context)?).reduce(Self::union);
            }
            Ok(())
        })?;
        Ok(all.unwrap_or(Self::of(Bounds { min: Point::default(), max: Point::default() })))
    }

    /// The finest framing that `fits`.
    pub fn framed(self, lattice: Lattice, fits: impl Fn(&Framing) -> bool) -> Framing {
        (0..63)
            .map(|scale| self.at_scale(lattice, scale))
            .find(fits)
            .unwrap_or(self.at_scale(lattice, 63))
    }

    fn at_scale(self, lattice: Lattice, scale: u8) -> Framing {
        let window = Window::new(self.bounds, scale);
        let (columns, rows) = window.size();
        if lattice != Lattice::Hex {
            return Framing { window, lattice, left: 0.0, width: columns as f64, rows };
        }
        // A pixel's own place differs from that of its cells by up to two half pixels.
        let slack = if scale == 0 { 0.0 } else { 2.0 };
        let in_pixels =
            |place: i128| (place - across(self.bounds.min)) as f64 / 2_f64.powi(scale.into());
        let (left, right) =
            (in_pixels(self.across.0).floor() - slack, in_pixels(self.across.1).ceil() + slack);
        Framing { window, lattice, left, width: (right - left) / 2.0 + 1.0, rows }
    }

    fn of(bounds: Bounds) -> Self {
        let (left, right) =
            (Point::new(bounds.min.x, bounds.max.y), Point::new(bounds.max.x, bounds.min.y));
        Self { bounds, across: (across(left), across(right)) }
    }

    fn of_frame(film: &Film, context: &Context) -> Result<Option<Self>> {
        let universe = match film.frame()?.0 {
            Picture::Live(universe) => universe,
            Picture::States(states) => {
                let (width, height) = (states.width() as u64, states.height() as u64);
                return Ok(Bounds::sized(Point::default(), width, height).map(Self::of));
            }
            _ => return Ok(None),
        };
        if let Some(board) = universe.board() {
            return Ok(Some(Self::of(board)));
        }
        let Some(bounds) = universe.bounds() else { return Ok(None) };
        if film.lattice() != Lattice::Hex || bounds.width().max(bounds.height()) > EXACT_HEX_SIDE {
            return Ok(Some(Self::of(bounds)));
        }
        let cells = universe.cells(context)?;
        let words = cells.words().map(|(start, bits)| {
            let [min, max] =
                [bits.trailing_zeros(), bits.ilog2()].map(|x| start + Point::new(x.into(), 0));
            Self::of(Bounds { min, max })
        });
        Ok(words.reduce(Self::union))
    }

    fn union(self, other: Self) -> Self {
        let across = (self.across.0.min(other.across.0), self.across.1.max(other.across.1));
        Self { bounds: self.bounds.union(other.bounds), across }
    }
}

fn across(cell: Point) -> i128 {
    2 * i128::from(cell.x) - i128::from(cell.y)
}
