//! A grid and a puzzle's rule, as the searches see them: cells by offset, and the steps from each.

use super::cost::Cost;
use super::step::Step;
use crate::bits::prefetch;
use crate::geometry::Point;
use crate::grid::{Divisor, Grid};
use crate::search::engine::CellGraph;

/// The points to which a step may lead from a point, before the puzzle's rule is asked.
pub trait Adjacency {
    /// Whether these are [`Sideways`].
    const ARE_SIDEWAYS: bool = false;

    fn each(&self, from: Point, visit: impl FnMut(Point));
}

/// The default [`Adjacency`]: up, right, down and left.
#[derive(Debug)]
pub struct Sideways;

impl Adjacency for Sideways {
    const ARE_SIDEWAYS: bool = true;

    #[inline(always)]
    fn each(&self, from: Point, mut visit: impl FnMut(Point)) {
        // Not a loop, so that each direction gets only the check of its own edge.
        visit(from + Point::UP);
        visit(from + Point::RIGHT);
        visit(from + Point::DOWN);
        visit(from + Point::LEFT);
    }
}

impl<F: Fn(Point) -> I, I: IntoIterator<Item = Point>> Adjacency for F {
    #[inline(always)]
    fn each(&self, from: Point, mut visit: impl FnMut(Point)) {
        let mut points = self(from).into_iter();
        // The first eight are spelled out, so that an array's directions become constants.
        macro_rules! twice {
            ($($code:tt)*) => { $($code)* $($code)* };
        }
        twice! { twice! { twice! {
            let Some(to) = points.next() else { return };
            visit(to);
        }}}
        for to in points {
            visit(to);
        }
    }
}

/// The [`CellGraph`] of a grid and a rule. It is passed by value, so that its fields stay in registers.
pub struct GridGraph<'a, T, R, M> {
    cells: &'a [T],
    width: Divisor,
    rule: &'a R,
    moves: &'a M,
}

impl<'a, T, R, M> GridGraph<'a, T, R, M> {
    #[inline]
    pub fn new(grid: &'a Grid<T>, rule: &'a R, moves: &'a M) -> Self {
        Self { cells: grid.cells(), width: Divisor::new(grid.width()), rule, moves }
    }
}

impl<T, R, M> Clone for GridGraph<'_, T, R, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, R, M> Copy for GridGraph<'_, T, R, M> {}

impl<T: Copy, R: Fn(Step<T>) -> C, C: Cost, M: Adjacency> CellGraph for GridGraph<'_, T, R, M> {
    const COUNTS_STEPS: bool = C::COUNTS_STEPS;
    const HAS_OWN_MOVES: bool = !M::ARE_SIDEWAYS;
    type Step = Step<T>;

    #[inline(always)]
    fn cell_count(self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    fn prefetch_around(self, cell: usize, labels: &[u32]) {
        let width = self.width.value() as usize;
        for near in [cell.wrapping_sub(width), cell.wrapping_add(width)] {
            if let (Some(value), Some(label)) = (self.cells.get(near), labels.get(near)) {
                prefetch(value);
                prefetch(label);
            }
        }
    }

    #[inline(always)]
    fn cost(self, step: Step<T>) -> Option<u64> {
        (self.rule)(step).amount()
    }

    #[inline(always)]
    fn steps_from(self, cell: usize, mut visit: impl FnMut(usize, Step<T>)) {
        let (y, x) = self.width.divide(cell as u32);
        let from_point = Point::new(x.into(), y.into());
        let (from, width) = (self.cells[cell], i64::from(self.width.value()));
        self.moves.each(
            from_point,
            #[inline(always)]
            |to_point| {
                // From the difference of the points, which is mostly a constant.
                let across = to_point.x.wrapping_sub(from_point.x);
                let down = to_point.y.wrapping_sub(from_point.y);
                if (across == 0 || (to_point.x as u64) < width as u64)
                    && i32::try_from(down).is_ok()
                    && let Ok(next) = usize::try_from((cell as i64 + down * width + across) as u64)
                    && let Some(&to) = self.cells.get(next)
                {
                    visit(next, Step { from, to, from_point, to_point });
                }
            },
        );
    }
}
