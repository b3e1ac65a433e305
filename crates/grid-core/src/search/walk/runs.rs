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
use crate::grid::{Extent, Grid, RankedBits, SetBits, pack_flags};

/// The runs of one grid and rule, numbered in the order of their poses' indices.
pub struct Runs {
    extent: Extent,
    /// The indices that each heading has: the cells, rounded up to whole words.
    span: usize,
    /// A bit for each index that ends a run.
    is_end: RankedBits,
    /// The index of each run's last pose.
    pub ends: Vec<u32>,
}

impl Runs {
    /// Gives `None` if there are more than `most` runs.
    pub fn new<T: Copy>(
        grid: &Grid<T>,
        rule: &impl Fn(T, Heading) -> Stride,
        most: u32,
    ) -> Option<Self> {
        let extent = Extent::of(grid);
        let span = extent.cell_count().next_multiple_of(64);
        let (columns, mut flags, mut words) = (grid.transposed(), vec![false; span], Vec::new());
        // Each call has a constant heading, so that the compiler can simplify the rule for it.
        words.extend(find_ends(&columns, Heading::North, rule, &mut flags));
        words.extend(find_ends(grid, Heading::East, rule, &mut flags));
        words.extend(find_ends(&columns, Heading::South, rule, &mut flags));
        words.extend(find_ends(grid, Heading::West, rule, &mut flags));
        let is_end = Some(RankedBits::new(&words)).filter(|is_end| is_end.count <= most)?;
        Some(Self { extent, span, is_end, ends: SetBits::new(words.into_iter()).collect() })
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
        self.is_end.rank(index)
    }

    /// The last pose of `run`.
    #[inline]
    pub fn end(&self, run: u32) -> Pose {
        let (index, span) = (self.ends[run as usize], self.span as u32);
        let (heading, along) = (Heading::ALL[(index / span) as usize], index % span);
        let offset =
            if is_forward(heading) { along } else { self.extent.cell_count() as u32 - 1 - along };
        if heading.is_horizontal() {
            return (self.extent.point(offset), heading);
        }
        let height = self.extent.height() as u32;
        (Point::new((offset / height).into(), (offset % height).into()), heading)
    }
}

/// Whether a step this way leads to a later cell.
#[inline(always)]
fn is_forward(heading: Heading) -> bool {
    matches!(heading, Heading::East | Heading::South)
}

/// The bits of the runs' ends along the rows of `lines`, which is the grid or its transpose.
#[inline(always)]
fn find_ends<T: Copy>(
    lines: &Grid<T>,
    heading: Heading,
    rule: &impl Fn(T, Heading) -> Stride,
    is_end: &mut [bool],
) -> impl Iterator<Item = u64> {
    let (tiles, length) = (lines.cells(), lines.width());
    let turns = |(is_end, &ahead): (&mut bool, &T)| {
        *is_end = !matches!(rule(ahead, heading), Stride::Enter(onward) if onward == heading);
    };
    if is_forward(heading) {
        is_end.iter_mut().zip(&tiles[1..]).for_each(turns);
    } else {
        is_end.iter_mut().zip(tiles[..tiles.len() - 1].iter().rev()).for_each(turns);
    }
    is_end[length - 1..tiles.len()].iter_mut().step_by(length).for_each(|edge| *edge = true);
    is_end.as_chunks().0.iter().map(pack_flags)
}
