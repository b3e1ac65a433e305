//! The goals of a search, and the estimate that aims at them.

use crate::geometry::Point;
use crate::grid::Extent;
use crate::search::places::CellSet;

/// A puzzle's function of a cell and a state.
pub type StateFn<'a, S, T> = Box<dyn Fn(Point, &S) -> T + 'a>;

/// Where a search's paths end. With both cells and a test, a goal must satisfy both.
pub struct Target<'a, S> {
    pub cells: Option<CellSet>,
    pub test: Option<StateFn<'a, S, bool>>,
    /// The hash of the one state that passes the test, if that is known.
    pub hash: Option<u32>,
    /// No path may cost more.
    pub limit: Option<u64>,
    pub estimate: Option<StateFn<'a, S, u64>>,
}

impl<S> Target<'_, S> {
    pub fn has_goals(&self) -> bool {
        self.cells.is_some() || self.test.is_some()
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: u32, extent: Extent, state: &S) -> bool {
        match (&self.cells, &self.test) {
            (Some(cells), _) if !cells.contains(cell as usize) => false,
            (_, Some(test)) => test(extent.point(cell), state),
            (cells, None) => cells.is_some(),
        }
    }
}
