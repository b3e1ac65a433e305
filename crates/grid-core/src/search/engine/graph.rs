//! A grid with its rule, and a question about it, as the engine sees them.

/// A graph whose nodes are a grid's cells, each named by its offset in reading order.
pub trait CellGraph: Copy {
    /// Whether every step that is allowed costs 1.
    const COUNTS_STEPS: bool;
    /// Whether a cell may have any number of steps, which must then be counted as work.
    const HAS_OWN_MOVES: bool;
    type Step;

    fn cell_count(self) -> usize;

    /// Asks the memory for the rows above and below `cell`, in the grid and in its `labels`.
    fn prefetch_around(self, cell: usize, labels: &[u32]);

    /// Calls `visit(to, step)` for each step from `cell` that stays inside the grid.
    fn steps_from(self, cell: usize, visit: impl FnMut(usize, Self::Step));

    /// Asks the puzzle what `step` costs, which is `None` if it is not allowed. A rule that can
    /// panic is never optimised away, so a search asks only if the answer matters.
    fn cost(self, step: Self::Step) -> Option<u64>;
}

/// What a question makes of a cell that is about to be expanded.
#[derive(PartialEq)]
pub enum Verdict {
    GoOn,
    DeadEnd,
    Goal,
}

impl Verdict {
    #[inline(always)]
    pub fn goal_if(is_goal: bool) -> Self {
        if is_goal { Self::Goal } else { Self::GoOn }
    }
}
