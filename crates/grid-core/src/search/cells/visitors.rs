//! Visitors, which a search calls as it goes. They record its results and decide when it stops.

use crate::search::places::CellSet;

/// The callbacks of a search, through which one algorithm answers different questions.
pub trait Visitor {
    /// The best path to `cell` is now known, and costs `total`. Returns whether to stop here.
    fn settle(&mut self, cell: usize, total: u128) -> bool;

    /// Whether no step may leave `cell`, which has just been settled. A bucket queue does not ask.
    #[inline(always)]
    fn ends_ways(&self, _cell: usize) -> bool {
        false
    }

    /// A step from `from` has been tried, and may have given `to` a better path than it had.
    #[inline(always)]
    fn relax(&mut self, _from: usize, _to: usize, _is_better: bool) {}
}

impl<F: FnMut(usize, u128) -> bool> Visitor for F {
    #[inline(always)]
    fn settle(&mut self, cell: usize, total: u128) -> bool {
        self(cell, total)
    }
}

/// The cell at which a search ended, and its total.
pub type Arrival = (usize, u128);

impl Visitor for CellSet {
    #[inline(always)]
    fn settle(&mut self, cell: usize, _: u128) -> bool {
        self.contains(cell)
    }
}

/// A visitor that stops where another does, and records the cell before each cell on its best path.
pub struct Predecessors<V> {
    goals: V,
    /// The offset of the cell before, plus 1, so that a start has 0.
    before: Vec<u32>,
}

impl<V> Predecessors<V> {
    pub fn new(goals: V, cell_count: usize) -> Self {
        Self { goals, before: vec![0; cell_count] }
    }

    /// The cells from `goal` back to a start.
    pub fn back_from(&self, goal: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(goal), |&cell| (self.before[cell] as usize).checked_sub(1))
    }
}

impl<V: Visitor> Visitor for Predecessors<V> {
    #[inline(always)]
    fn settle(&mut self, cell: usize, total: u128) -> bool {
        self.goals.settle(cell, total)
    }

    #[inline(always)]
    fn relax(&mut self, from: usize, to: usize, is_better: bool) {
        if is_better {
            self.before[to] = from as u32 + 1;
        }
    }
}
