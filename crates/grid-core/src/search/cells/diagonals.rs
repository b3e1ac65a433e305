//! The cheapest way from one corner to the opposite one, without a queue.
//!
//! Every step leads to the next diagonal or to the one before, so a whole diagonal can be improved
//! from its neighbour at once, in a plain loop that the compiler turns into vector code. A sweep
//! goes forward over a band of diagonals, and then back for as long as that improves anything,
//! until nothing does. On open ground the best ways seldom turn back, and a few sweeps are enough.
//! In a maze they are not, and the search soon gives up in favour of a queue.

use std::iter::zip;

use super::cost::Cost;
use super::step::Step;
use crate::geometry::Point;
use crate::grid::{Extent, Grid};

/// The total of a cell that no way has reached, and the cost of a step that is not allowed.
const NO_WAY: u16 = u16::MAX;
/// In a narrower grid, the diagonals are too short to gain anything.
const LEAST_SIDE: usize = 32;

/// The diagonals that are added at a time.
const BAND: usize = 16;
/// The diagonals that are kept. A way that turns back farther ends the search.
const KEPT: usize = 64;
/// The passes over each diagonal, on average, that take about as long as a queue.
const MOST_PASSES: usize = 64;
/// The cells that a loop takes at once.
const LANES: usize = 16;

/// For each cell of a diagonal, the costs of the steps from and to the neighbour on its left, and
/// then those from and to the neighbour above it.
type StepCosts<'a> = [[&'a mut [u16]; 2]; 2];

/// The cheapest total from the offset `start` to `goal`, or `None` if this search cannot tell.
pub fn between<T: Copy, C: Cost>(
    grid: &Grid<T>,
    rule: &impl Fn(Step<T>) -> C,
    start: u32,
    goal: u32,
) -> Option<u16> {
    let (width, height) = (grid.width(), grid.height());
    let corner = Extent::of(grid).point(start);
    let span = Extent::of(grid).point(goal) - corner;
    if width.min(height) < LEAST_SIDE
        || Point::new(span.x.abs(), span.y.abs()) != grid.bottom_right()
    {
        return None;
    }
    // The search sees the grid mirrored, with the start at the top left.
    let (across, down) = (span.x.signum(), span.y.signum());
    let point = move |x: usize, y: usize| {
        Point::new(corner.x + across * x as i64, corner.y + down * y as i64)
    };
    let cost = |step| rule(step).amount().map_or(NO_WAY, |cost| cost.min(NO_WAY.into()) as u16);
    // The values of one diagonal and of the one before. With a diagonal's values side by side, the
    // puzzle's rule becomes vector code too.
    let (mut earlier, mut values) = (Vec::new(), vec![grid[corner]]);
    search(width, height, &mut |x, y, [left, above]| {
        std::mem::swap(&mut earlier, &mut values);
        let (first, stride) = (point(x, y), across - down * width as i64);
        let offset = |at: usize| first.y * width as i64 + first.x + at as i64 * stride;
        values.clear();
        values.extend((0..left[0].len()).map(|at| grid.cells()[offset(at) as usize]));

        // A cell on the left edge has nothing to its left, and one on the top edge nothing above.
        let on_left_edge = usize::from(x == 0);
        let pairs = [
            (left, on_left_edge..values.len(), 0, Point::new(across, 0)),
            (above, 0..values.len().min(y), 1 - on_left_edge, Point::new(0, down)),
        ];
        for ([inward, outward], range, skipped, direction) in pairs {
            let costs = inward[range.clone()].iter_mut().zip(&mut outward[range.clone()]);
            let ends = earlier[skipped..].iter().zip(&values[range.clone()]);
            for (((inward, outward), (&from, &to)), at) in costs.zip(ends).zip(range) {
                let to_point = point(x + at, y - at);
                let from_point = Point::new(to_point.x - direction.x, to_point.y - direction.y);
                *inward = cost(Step { from, to, from_point, to_point });
                *outward =
                    cost(Step { from: to, to: from, from_point: to_point, to_point: from_point });
            }
        }
    })
}

/// The cheapest total from (0, 0) to the far corner, or `None` if this search cannot tell.
///
/// `fill(x, y, costs)` gives the costs for the cells from (`x`, `y`) on, up and to the right. It is
/// called for each diagonal after the first, in order.
fn search(
    width: usize,
    height: usize,
    fill: &mut dyn FnMut(usize, usize, StepCosts),
) -> Option<u16> {
    let mut recent = RecentDiagonals::new(width, height);
    let last = width + height - 2;
    let [corner, far_corner] = [0, last].map(|diagonal| recent.starts(diagonal)[0]);
    recent.rows[corner] = 0;
    let (mut newest, mut passes) = (0, 0);
    while newest < last {
        // No step from a later diagonal improves this one, or any before it.
        let mut settled = newest;
        newest = last.min(newest + BAND);
        (settled + 1..=newest).for_each(|diagonal| recent.add(diagonal, fill));
        while settled < newest {
            (settled + 1..=newest).for_each(|diagonal| recent.forward(diagonal));
            let (swept_from, mut diagonal) = (settled, newest);
            settled = newest;
            while diagonal > 0 && (diagonal > swept_from || diagonal == settled) {
                if newest - diagonal + 1 == KEPT {
                    return None;
                }
                if recent.back(diagonal) {
                    settled = diagonal - 1;
                }
                diagonal -= 1;
            }
            passes += 2 * newest - swept_from - diagonal;
            if passes > MOST_PASSES * (newest + BAND) {
                return None;
            }
        }
    }
    // A total that does not fit has become `NO_WAY` as well.
    Some(recent.rows[far_corner]).filter(|&total| total != NO_WAY)
}

/// The last [`KEPT`] diagonals. Each has a row of totals and four of [`StepCosts`], with `NO_WAY`
/// before its first cell and after its last.
struct RecentDiagonals {
    width: usize,
    height: usize,
    row_length: usize,
    rows: Vec<u16>,
}

impl RecentDiagonals {
    fn new(width: usize, height: usize) -> Self {
        let row_length = width.min(height).next_multiple_of(LANES) + 2 * LANES;
        Self { width, height, row_length, rows: vec![NO_WAY; KEPT * 5 * row_length] }
    }

    /// Where the first cell of each of a diagonal's rows is stored.
    fn starts(&self, diagonal: usize) -> [usize; 5] {
        let first = diagonal % KEPT * 5;
        std::array::from_fn(|row| (first + row) * self.row_length + LANES)
    }

    /// The column of a diagonal's first cell, and how many cells it has.
    fn span(&self, diagonal: usize) -> (usize, usize) {
        let first = diagonal.saturating_sub(self.height - 1);
        (first, diagonal.min(self.width - 1) + 1 - first)
    }

    fn add(&mut self, diagonal: usize, fill: &mut dyn FnMut(usize, usize, StepCosts)) {
        let (x, length) = self.span(diagonal);
        let rows = &mut self.rows[diagonal % KEPT * 5 * self.row_length..][..5 * self.row_length];
        rows.fill(NO_WAY);
        let mut costs = rows.chunks_exact_mut(self.row_length).skip(1);
        let mut next = || &mut costs.next().expect("there are five rows")[LANES..][..length];
        fill(x, diagonal - x, [[next(), next()], [next(), next()]]);
    }

    /// Improves `diagonal` by steps from the one before.
    fn forward(&mut self, diagonal: usize) {
        let ([totals, from_left, _, from_above, _], (x, length)) =
            (self.starts(diagonal), self.span(diagonal));
        let left = self.starts(diagonal - 1)[0] - usize::from(x == 0);
        self.improve(totals, length, [left, from_left, from_above]);
    }

    /// Improves the diagonal before by steps from `diagonal`. Returns whether any was better.
    fn back(&mut self, diagonal: usize) -> bool {
        let on_bottom_edge = usize::from(diagonal >= self.height);
        let [below, _, to_left, _, to_above] = self.starts(diagonal).map(|at| at - on_bottom_edge);
        let (totals, (_, length)) = (self.starts(diagonal - 1)[0], self.span(diagonal - 1));
        self.improve(totals, length, [below, to_above, to_left + 1])
    }

    /// Improves `length` totals from `start` on. `sources` says where the first one's two
    /// neighbours are, side by side, and where the cost of the step from each is.
    #[inline(always)]
    fn improve(&mut self, start: usize, length: usize, sources: [usize; 3]) -> bool {
        let (length, [near, first, second]) = (length.next_multiple_of(LANES), sources);
        let (before, rest) = self.rows.split_at_mut(start);
        let (totals, after) = rest.split_at_mut(length);
        let row = |at: usize| match at.checked_sub(start + length) {
            Some(at) => &after[at..][..length],
            None => &before[at..][..length],
        };
        lower(totals, row(near), row(first), row(near + 1), row(second))
    }
}

/// Lowers each of `totals` to `a + b` or `c + d`, where that is less. Returns whether any was.
#[inline(never)]
fn lower(totals: &mut [u16], a: &[u16], b: &[u16], c: &[u16], d: &[u16]) -> bool {
    let mut gains = 0;
    for ((total, (a, b)), (c, d)) in totals.iter_mut().zip(zip(a, b)).zip(zip(c, d)) {
        let gain = total.saturating_sub(a.saturating_add(*b).min(c.saturating_add(*d)));
        *total -= gain;
        gains |= gain;
    }
    gains != 0
}
