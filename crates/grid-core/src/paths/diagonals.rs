//! The cheapest way from one corner to the opposite one, without a queue.
//!
//! Every step leads to the next diagonal or to the one before, so a whole diagonal can be improved
//! from its neighbour at once, in a plain loop that the compiler turns into vector code. A sweep
//! goes forward over a band of diagonals, and then back for as long as that improves anything,
//! until nothing does. On open ground the best ways seldom turn back, and a few sweeps are enough.
//! In a maze they are not, and the search soon gives up in favour of a queue.

use super::Step;
use super::cost::Cost;
use crate::geometry::Point;
use crate::grid::Grid;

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

/// The costs of the steps between a cell and its neighbours on the diagonal before.
struct Costs<'a> {
    from_left: &'a mut [u16],
    from_above: &'a mut [u16],
    to_left: &'a mut [u16],
    to_above: &'a mut [u16],
}

/// The cheapest total from the offset `start` to `goal`, or `None` if this search cannot tell.
pub fn between<T: Copy, C: Cost>(
    grid: &Grid<T>,
    rule: &impl Fn(Step<T>) -> C,
    start: u32,
    goal: u32,
) -> Option<u16> {
    let (width, height) = (grid.width(), grid.height());
    let corner = grid.point_at(start as usize);
    let span = grid.point_at(goal as usize) - corner;
    if width.min(height) < LEAST_SIDE
        || Point::new(span.x.abs(), span.y.abs()) != grid.bottom_right()
    {
        return None;
    }
    // The search sees the grid mirrored, with the start at the top left.
    let (across, down) = (span.x.signum(), span.y.signum());
    search(width, height, &|x, y, costs| {
        let cells = grid.cells();
        let value = |point: Point| (point, cells[(point.y * width as i64 + point.x) as usize]);
        let cost = |(from_point, from), (to_point, to)| {
            let cost = rule(Step { from, to, from_point, to_point }).amount();
            cost.map_or(NO_WAY, |cost| cost.min(NO_WAY.into()) as u16)
        };
        let length = costs.from_left.len();
        let (from_above, to_above) =
            (&mut costs.from_above[..length], &mut costs.to_above[..length]);
        let (from_left, to_left) = (costs.from_left, &mut costs.to_left[..length]);
        let mut point = Point::new(corner.x + across * x as i64, corner.y + down * y as i64);
        // What is above one cell is to the left of the next.
        let mut left = (x > 0).then(|| value(Point::new(point.x - across, point.y)));
        for at in 0..length {
            let here = value(point);
            if let Some(left) = left {
                (from_left[at], to_left[at]) = (cost(left, here), cost(here, left));
            }
            if at < y {
                let above = value(Point::new(point.x, point.y - down));
                (from_above[at], to_above[at]) = (cost(above, here), cost(here, above));
                left = Some(above);
            }
            point = Point::new(point.x + across, point.y - down);
        }
    })
}

/// The cheapest total from (0, 0) to the far corner, or `None` if this search cannot tell.
///
/// `fill(x, y, costs)` gives the costs for the cells from (`x`, `y`) on, up and to the right.
fn search(width: usize, height: usize, fill: &dyn Fn(usize, usize, Costs)) -> Option<u16> {
    let mut window = Window::new(width, height);
    let last = width + height - 2;
    window.totals[1] = 0;
    let (mut newest, mut passes) = (0, 0);
    while newest < last {
        // No step from a later diagonal improves this one, or any before it.
        let mut settled = newest;
        newest = last.min(newest + BAND);
        (settled + 1..=newest).for_each(|diagonal| window.add(diagonal, fill));
        while settled < newest {
            (settled + 1..=newest).for_each(|diagonal| window.forward(diagonal));
            let (swept_from, mut diagonal) = (settled, newest);
            settled = newest;
            while diagonal > 0 && (diagonal > swept_from || diagonal == settled) {
                if newest - diagonal + 1 == KEPT {
                    return None;
                }
                if window.back(diagonal) {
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
    Some(window.totals[window.start(last)]).filter(|&total| total != NO_WAY)
}

/// The last [`KEPT`] diagonals, each with `NO_WAY` before its first cell and after its last.
struct Window {
    width: usize,
    height: usize,
    stride: usize,
    totals: Vec<u16>,
    /// In the order of the fields of [`Costs`].
    costs: [Vec<u16>; 4],
}

impl Window {
    fn new(width: usize, height: usize) -> Self {
        let stride = width.min(height).next_multiple_of(LANES) + LANES;
        let plane = || vec![NO_WAY; KEPT * stride];
        Self { width, height, stride, totals: plane(), costs: std::array::from_fn(|_| plane()) }
    }

    /// Where a diagonal's first cell is stored.
    fn start(&self, diagonal: usize) -> usize {
        diagonal % KEPT * self.stride + 1
    }

    /// The column of a diagonal's first cell, and how many cells it has.
    fn span(&self, diagonal: usize) -> (usize, usize) {
        let first = diagonal.saturating_sub(self.height - 1);
        (first, diagonal.min(self.width - 1) + 1 - first)
    }

    fn add(&mut self, diagonal: usize, fill: &dyn Fn(usize, usize, Costs)) {
        let (start, (x, length)) = (self.start(diagonal), self.span(diagonal));
        let end = start + self.stride - 1;
        self.totals[start..end].fill(NO_WAY);
        let [from_left, from_above, to_left, to_above] = self.costs.each_mut().map(|costs| {
            costs[start..end].fill(NO_WAY);
            &mut costs[start..start + length]
        });
        fill(x, diagonal - x, Costs { from_left, from_above, to_left, to_above });
    }

    /// Improves `diagonal` by steps from the one before.
    fn forward(&mut self, diagonal: usize) {
        let (start, (x, length)) = (self.start(diagonal), self.span(diagonal));
        let left = self.start(diagonal - 1) + usize::from(x > 0) - 1;
        let [from_left, from_above, ..] = &self.costs;
        let costs = [&from_left[start..], &from_above[start..]];
        improve(&mut self.totals, start, length, left, costs);
    }

    /// Improves the diagonal before by steps from `diagonal`. Returns whether any was better.
    fn back(&mut self, diagonal: usize) -> bool {
        let (start, (_, length)) = (self.start(diagonal - 1), self.span(diagonal - 1));
        let below = self.start(diagonal) - usize::from(diagonal >= self.height);
        let [.., to_left, to_above] = &self.costs;
        improve(&mut self.totals, start, length, below, [&to_above[below..], &to_left[below + 1..]])
    }
}

/// Improves `length` totals from `start` on. The first has its two neighbours at `source` and
/// after it, and the steps from them have the first of each of the `costs`.
fn improve(
    totals: &mut [u16],
    start: usize,
    length: usize,
    source: usize,
    [first_costs, second_costs]: [&[u16]; 2],
) -> bool {
    let length = length.next_multiple_of(LANES);
    let [targets, sources] = totals
        .get_disjoint_mut([start..start + length, source..source + length + 1])
        .expect("two diagonals do not overlap");
    let (first_costs, second_costs) = (&first_costs[..length], &second_costs[..length]);
    let mut gains = 0;
    for at in 0..length {
        let first = sources[at].saturating_add(first_costs[at]);
        let second = sources[at + 1].saturating_add(second_costs[at]);
        let gain = targets[at].saturating_sub(first.min(second));
        targets[at] -= gain;
        gains |= gain;
    }
    gains != 0
}
