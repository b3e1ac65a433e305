//! Connected-component labelling. Each row is cut into *runs*, and a union-find merges the runs
//! that touch from row to row. A run is a stretch of joined cells, or of cells that are in no region.
//!
//! The cells are compared 64 at a time, into bits. All later work is for each run, not each cell.

use super::union_find::{NONE, UnionFind};
use crate::bits::vectorised;
use crate::geometry::Neighbourhood;
use crate::grid::{Extent, Grid, RankedBits, SetBits, test_pairs};

/// A grid's runs, in reading order.
#[derive(Clone, Debug)]
pub struct RowRuns {
    pub extent: Extent,
    /// The offset of each run's first cell, and then the number of cells.
    pub starts: Vec<u32>,
    /// Each run's region, or `NONE`. Regions are numbered in the order of their first runs.
    pub regions: Vec<u32>,
    pub region_count: usize,
}

impl RowRuns {
    pub fn new<T: Copy>(
        grid: &Grid<T>,
        neighbourhood: Neighbourhood,
        belongs: impl Fn(T) -> bool,
        joins: impl Fn(T, T) -> bool,
    ) -> Self {
        let (width, cells) = (grid.width(), grid.cells());
        let joined = |a, b| belongs(a) & belongs(b) && joins(a, b) && joins(b, a);
        let mut ends = compare(cells, 1, |a, b| !joined(a, b) & (belongs(a) | belongs(b)));
        for last in (width - 1..cells.len()).step_by(width) {
            ends[last / 64] |= 1 << (last % 64);
        }
        let ranked = RankedBits::new(&ends);
        let mut starts = vec![0; ranked.count as usize + 1];
        for (start, last) in starts[1..].iter_mut().zip(SetBits::new(ends.into_iter())) {
            *start = last + 1;
        }
        let firsts = starts[..starts.len() - 1].iter().enumerate();
        let parent = |(run, &first): (usize, &u32)| {
            std::hint::select_unpredictable(belongs(cells[first as usize]), run as u32, NONE)
        };
        let mut sets = UnionFind(firsts.map(parent).collect());

        for step in neighbourhood.offsets().iter().filter(|step| step.y > 0) {
            let distance = width.wrapping_add_signed(step.x as isize);
            let mut touching = compare(cells, distance, joined);
            if step.x != 0 {
                let edge = if step.x < 0 { 0 } else { width - 1 };
                for cell in (edge..cells.len()).step_by(width) {
                    touching[cell / 64] &= !(1 << (cell % 64));
                }
            }
            unite(&ranked, &touching, distance, &mut sets);
        }
        let (regions, region_count) = sets.into_sets();
        Self { extent: Extent::of(grid), starts, regions, region_count }
    }

    /// Each cell's region.
    pub fn labels(&self) -> Grid<u32> {
        // Most runs are short, so each is written as a whole block, and the next overwrites the rest.
        const BLOCK: usize = 16;
        let mut labels = vec![0; self.extent.cell_count() + BLOCK];
        for (ends, &region) in self.starts.windows(2).zip(&self.regions) {
            let (start, end) = (ends[0] as usize, ends[1] as usize);
            labels[start..start + BLOCK].fill(region);
            if end > start + BLOCK {
                labels[start + BLOCK..end].fill(region);
            }
        }
        labels.truncate(self.extent.cell_count());
        self.extent.grid(labels)
    }
}

/// A bit for each cell, which is set where `test` holds for it and the cell `distance` further on.
#[inline(always)]
fn compare<T: Copy>(cells: &[T], distance: usize, test: impl Fn(T, T) -> bool) -> Vec<u64> {
    let mut words = vec![0; cells.len() / 64 + 2];
    let pairs = cells.chunks(64).zip(cells.get(distance..).unwrap_or_default().chunks(64));
    words
        .iter_mut()
        .zip(pairs)
        .for_each(|(word, (a, b))| *word = test_pairs(a, b, |&a, &b| test(a, b)));
    words
}

/// Unites the run of each cell that is `touching` with that of the cell `distance` further on.
/// `ends` has a bit for each cell that ends a run.
fn unite(ends: &RankedBits, touching: &[u64], distance: usize, sets: &mut UnionFind) {
    let (words, shift) = (distance / 64, distance % 64);
    let lower = ends.words.get(words..).unwrap_or_default().windows(2);
    vectorised(
        #[inline(always)]
        || {
            for ((&touching, &(upper, upper_run)), lower) in
                touching.iter().zip(&ends.words).zip(lower)
            {
                let lower_run = lower[0].1 + (lower[0].0 & !(u64::MAX << shift)).count_ones();
                let lower =
                    ((u128::from(lower[1].0) << 64 | u128::from(lower[0].0)) >> shift) as u64;
                // Where the next cell joins the same two runs, this one need not.
                let mut wanted = touching & (!(touching >> 1) | upper | lower);
                while wanted != 0 {
                    let before = (wanted - 1) & !wanted;
                    let a = upper_run + (upper & before).count_ones();
                    sets.unite(a, lower_run + (lower & before).count_ones());
                    wanted &= wanted - 1;
                }
            }
        },
    );
}
