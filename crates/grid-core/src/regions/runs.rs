//! Connected-component labelling. Each row is cut into runs, which are stretches of joined cells,
//! and a union-find merges the runs that touch from row to row.

use crate::geometry::Neighbourhood;
use crate::grid::Grid;

/// The region of a run, or of a cell, that is in none.
pub const NONE: u32 = u32::MAX;

/// A grid's runs, in reading order.
pub struct Runs {
    /// The offset of each run's first cell, and then the number of cells.
    pub starts: Vec<u32>,
    /// Each run's region. Regions are numbered in the order of their first runs.
    pub regions: Vec<u32>,
    /// Each cell's region.
    pub labels: Grid<u32>,
}

pub fn find<T: Copy>(
    grid: &Grid<T>,
    neighbourhood: Neighbourhood,
    belongs: impl Fn(T) -> bool,
    joins: impl Fn(T, T) -> bool,
) -> Runs {
    let (width, cells) = (grid.width(), grid.cells());
    let joined = |a, b| belongs(a) & belongs(b) && joins(a, b) && joins(b, a);
    // Until the end, a cell's label is its run.
    let mut labels = grid.map(|_| 0_u32);
    let (mut starts, mut sets) = (Vec::new(), UnionFind(Vec::new()));
    let (mut row_starts, mut columns) = (vec![0; width + 1], vec![0; width]);
    let (mut pairs, mut is_new) = (vec![NONE; width + 1], vec![false; width]);
    for start in (0..cells.len()).step_by(width) {
        let row = &cells[start..start + width];
        let (earlier, runs) = labels.cells_mut()[..start + width].split_at_mut(start);
        let (first_run, mut last) = (starts.len() as u32, 0);
        (runs[0], row_starts[0]) = (first_run, start as u32);
        // Where a run ends is hard to predict, so every cell is written, and only starts are kept.
        for x in 1..width {
            row_starts[last + 1] = (start + x) as u32;
            last += usize::from(!joined(row[x - 1], row[x]));
            runs[x] = first_run + last as u32;
        }
        starts.extend(&row_starts[..=last]);
        sets.0.extend(
            row_starts[..=last]
                .iter()
                .zip(first_run..)
                .map(|(&cell, run)| if belongs(cells[cell as usize]) { run } else { NONE }),
        );

        let Some(above) = start.checked_sub(width) else { continue };
        for step in neighbourhood.offsets().iter().filter(|step| step.y < 0) {
            let (here, there) = (usize::from(step.x < 0), above + usize::from(step.x > 0));
            let length = width - usize::from(step.x != 0);
            let (lower, lower_runs) = (&row[here..][..length], &runs[here..][..length]);
            let (upper, upper_runs) = (&cells[there..][..length], &earlier[there..][..length]);
            // Runs are numbered along the row, so their sum tells one pair from the next.
            let pairs = &mut pairs[..=length];
            for x in 0..length {
                let sum = upper_runs[x] + lower_runs[x];
                pairs[x + 1] = if joined(upper[x], lower[x]) { sum } else { NONE };
            }
            for (x, is_new) in is_new[..length].iter_mut().enumerate() {
                *is_new = (pairs[x + 1] != pairs[x]) & (pairs[x + 1] != NONE);
            }
            sets.unite(upper_runs, lower_runs, &is_new[..length], &mut columns);
        }
    }
    starts.push(cells.len() as u32);
    let regions = sets.into_regions(labels.cells_mut());
    Runs { starts, regions, labels }
}

/// A union-find over runs. A run's parent is an earlier run of its region, itself, or [`NONE`].
struct UnionFind(Vec<u32>);

impl UnionFind {
    /// Unites the `upper` and `lower` runs of each `wanted` column. `columns` is scratch.
    fn unite(&mut self, upper: &[u32], lower: &[u32], wanted: &[bool], columns: &mut [u32]) {
        let mut count = 0;
        for (x, &wanted) in wanted.iter().enumerate() {
            columns[count] = x as u32;
            count += usize::from(wanted);
        }
        for &x in &columns[..count] {
            let (a, b) = (self.root(upper[x as usize]), self.root(lower[x as usize]));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }

    fn root(&mut self, mut run: u32) -> u32 {
        loop {
            let parent = self.0[run as usize];
            let grandparent = self.0[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.0[run as usize] = grandparent;
            run = grandparent;
        }
    }

    /// Each run's region, which also replaces the run in `labels`.
    fn into_regions(self, labels: &mut [u32]) -> Vec<u32> {
        let (mut regions, mut count) = (self.0, 0);
        for run in 0..regions.len() {
            let parent = regions[run] as usize;
            // A parent is earlier, so it holds its region by now.
            let inherited = regions.get(parent).copied().unwrap_or(NONE);
            regions[run] = if parent == run { count } else { inherited };
            count += u32::from(parent == run);
        }
        labels.iter_mut().for_each(|label| *label = regions[*label as usize]);
        regions
    }
}
