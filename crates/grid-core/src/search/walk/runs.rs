//! Cuts a walker's poses into straight runs.
//!
//! A *run* is a line of poses through which the walker goes straight on, and then the one at which
//! it does anything else. Every pose has an *index*, such that a step straight on adds 1 to it.
//! One bit for each index marks the ends of the runs, so counting bits finds a pose's run.
//!
//! ```text
//! a row, walked eastwards:   . . . # . .
//! the ends of its runs:      0 0 1 0 0 1
//! ```

use super::stride::{Pose, Stride};

use crate::geometry::{Heading, Point};
use crate::grid::{Extent, Grid, pack_flags};

/// The runs of one grid and rule, numbered in the order of their poses' indices.
pub struct Runs {
    extent: Extent,
    /// The indices that each heading has: the cells, rounded up to whole words.
    span: usize,
    /// For every 64 indices, a bit for each that ends a run, and how many runs have ended before.
    words: Vec<(u64, u32)>,
    /// The last pose of each run.
    pub ends: Vec<(u32, Heading)>,
}

impl Runs {
    pub fn new<T: Copy>(grid: &Grid<T>, rule: &impl Fn(T, Heading) -> Stride) -> Self {
        let extent = Extent::of(grid);
        let span = extent.cell_count().next_multiple_of(64);
        let mut runs =
            Self { extent, span, words: Vec::with_capacity(span / 16), ends: Vec::new() };
        let (columns, mut is_end) = (grid.transposed(), vec![false; span]);
        // Each call has a constant heading, so that the compiler can simplify the rule for it.
        runs.add(&columns, Heading::North, rule, &mut is_end);
        runs.add(grid, Heading::East, rule, &mut is_end);
        runs.add(&columns, Heading::South, rule, &mut is_end);
        runs.add(grid, Heading::West, rule, &mut is_end);
        runs
    }

    /// The index of `pose`, which is inside the grid.
    #[inline]
    pub fn index(&self, (at, heading): Pose) -> u32 {
        let (x, y) = (at.x as usize, at.y as usize);
        let (by_rows, by_columns) = (y * self.extent.width() + x, x * self.extent.height() + y);
        let last = self.extent.cell_count() - 1;
        let along = [last - by_columns, by_rows, by_columns, last - by_rows][heading as usize];
        (heading as usize * self.span + along) as u32
    }

    /// The run that the pose with this index is in.
    #[inline]
    pub fn run(&self, index: u32) -> u32 {
        let (word, before) = self.words[index as usize / 64];
        before + (word & ((1 << (index % 64)) - 1)).count_ones()
    }

    /// The last pose of `run`.
    #[inline]
    pub fn end(&self, run: u32) -> Pose {
        let (offset, heading) = self.ends[run as usize];
        if heading.is_horizontal() {
            return (self.extent.point(offset), heading);
        }
        let height = self.extent.height() as u32;
        (Point::new((offset / height).into(), (offset % height).into()), heading)
    }

    /// Adds the runs along the rows of `lines`, which is the grid or its transpose.
    #[inline(always)]
    fn add<T: Copy>(
        &mut self,
        lines: &Grid<T>,
        heading: Heading,
        rule: &impl Fn(T, Heading) -> Stride,
        is_end: &mut [bool],
    ) {
        let (tiles, length) = (lines.cells(), lines.width());
        let turns = |(is_end, &ahead): (&mut bool, &T)| {
            *is_end = !matches!(rule(ahead, heading), Stride::Enter(onward) if onward == heading);
        };
        let is_forward = matches!(heading, Heading::East | Heading::South);
        if is_forward {
            is_end.iter_mut().zip(&tiles[1..]).for_each(turns);
        } else {
            is_end.iter_mut().zip(tiles[..tiles.len() - 1].iter().rev()).for_each(turns);
        }
        is_end[length - 1..tiles.len()].iter_mut().step_by(length).for_each(|edge| *edge = true);
        self.add_ends(is_end, heading, is_forward);
    }

    fn add_ends(&mut self, is_end: &[bool], heading: Heading, is_forward: bool) {
        let last = self.extent.cell_count() as u32 - 1;
        for (flags, first) in is_end.as_chunks().0.iter().zip((0..).step_by(64)) {
            let mut word = pack_flags(flags);
            self.words.push((word, self.ends.len() as u32));
            while word != 0 {
                let along = first + word.trailing_zeros();
                self.ends.push((if is_forward { along } else { last - along }, heading));
                word &= word - 1;
            }
        }
    }
}
