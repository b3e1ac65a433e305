//! What follows a search: it notes what it needs, and says when the search ends.

/// Follows a search, and says when it ends.
pub trait Watcher {
    /// The best way to `cell` is known, and costs `total`. Returns whether the search ends here.
    fn arrives(&mut self, cell: usize, total: u128) -> bool;

    /// The best way to `to` so far ends with a step from `from`.
    #[inline(always)]
    fn improves(&mut self, _from: usize, _to: usize) {}
}

impl<F: FnMut(usize, u128) -> bool> Watcher for F {
    #[inline(always)]
    fn arrives(&mut self, cell: usize, total: u128) -> bool {
        self(cell, total)
    }
}

/// The cell at which a search ended, and its total.
pub type Arrival = (usize, u128);

/// A set of cells, with a flag for each offset from its first to its last. A search ends at any.
#[derive(Default)]
pub struct Goals {
    first: usize,
    flags: Vec<bool>,
}

impl Goals {
    pub fn new(cells: &[u32]) -> Self {
        let (Some(&first), Some(&last)) = (cells.iter().min(), cells.iter().max()) else {
            return Self::default();
        };
        let mut flags = vec![false; (last - first) as usize + 1];
        cells.iter().for_each(|&cell| flags[(cell - first) as usize] = true);
        Self { first: first as usize, flags }
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.flags.get(cell.wrapping_sub(self.first)) == Some(&true)
    }
}

impl Watcher for Goals {
    #[inline(always)]
    fn arrives(&mut self, cell: usize, _: u128) -> bool {
        self.contains(cell)
    }
}

/// Remembers the step by which each cell is best reached.
pub struct Trail {
    goals: Goals,
    /// The offset of the cell before, plus 1, so that a start has 0.
    before: Vec<u32>,
}

impl Trail {
    pub fn new(goals: Goals, cell_count: usize) -> Self {
        Self { goals, before: vec![0; cell_count] }
    }

    /// The cells from `goal` back to a start.
    pub fn back_from(&self, goal: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(goal), |&cell| (self.before[cell] as usize).checked_sub(1))
    }
}

impl Watcher for Trail {
    #[inline(always)]
    fn arrives(&mut self, cell: usize, _: u128) -> bool {
        self.goals.contains(cell)
    }

    #[inline(always)]
    fn improves(&mut self, from: usize, to: usize) {
        self.before[to] = from as u32 + 1;
    }
}
