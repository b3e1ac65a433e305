//! The public calls of a walk.

use std::cell::{Cell, OnceCell};

use super::jumps::{Jumps, Landing};
use super::runs::Runs;
use super::stride::{Ending, Pose, Stride, advance};
use crate::error::Error;
use crate::geometry::{Heading, Point};
use crate::grid::{Extent, Grid};
use crate::run::{Context, cycle};

/// A run takes 40 bytes while it is linked. So this many fit in the default memory limit, beside
/// the tables of the largest grid.
const MOST_RUNS: u32 = 1 << 25;

impl<T: Copy> Grid<T> {
    /// Follows a walker from `start` until it leaves the grid, stops or goes round for ever.
    ///
    /// `rule(tile, heading)` says what it does about the tile ahead of it. The rule may be asked
    /// about any tile and heading. The call fails if `start` is outside the grid.
    ///
    /// ```
    /// use grid_core::{Ending, Heading, Point, Stride, text};
    ///
    /// // A ray passes through a box of mirrors, unless an `o` absorbs it.
    /// let mirrors = text::bytes("..\\.\n....\no./.")?;
    /// let ray = mirrors.walk(Point::ORIGIN, Heading::East, |tile, heading| match tile {
    ///     b'o' => Stride::Stop,
    ///     _ => Stride::Enter(heading.reflect(tile)),
    /// })?;
    /// assert_eq!(ray.ending(), Ending::Stops(Point::new(1, 2), Heading::West));
    /// assert_eq!((ray.steps(), ray.cells().count()), (5, 6));
    ///
    /// let turned = ray.ending_with(Point::new(2, 2), b'\\');
    /// assert_eq!(turned, Ending::Leaves(Point::new(3, 2), Heading::East));
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "patrol", alias = "trace", alias = "follow")]
    pub fn walk<R: Fn(T, Heading) -> Stride>(
        &self,
        start: Point,
        heading: Heading,
        rule: R,
    ) -> Result<Walk<'_, T, R>, Error> {
        let extent = Extent::of(self);
        if extent.offset(start).is_none() {
            return Err(Error::Invalid(format!("the walk starts at {start}, outside the grid")));
        }
        // Each cell has a bit for each heading in which the walker has stood on it.
        let mut seen = vec![0_u8; extent.cell_count()];
        let (mut pose, mut cells, mut steps) = ((start, heading), Vec::new(), 0);
        let ending = loop {
            let (at, heading) = pose;
            let cell = at.y as usize * extent.width() + at.x as usize;
            if seen[cell] == 0 {
                cells.push(cell as u32);
            } else if seen[cell] >> heading as u8 & 1 == 1 {
                break Ending::Loops;
            }
            seen[cell] |= 1 << heading as u8;
            let stride = self.get(at + heading).map(|&tile| rule(tile, heading));
            steps += u64::from(matches!(stride, Some(Stride::Enter(_))));
            match advance(pose, stride) {
                Ok(next) => pose = next,
                Err(ending) => break ending,
            }
        };
        let (start, jumps) = ((start, heading), OnceCell::new());
        Ok(Walk {
            grid: self,
            extent,
            rule,
            start,
            cells,
            steps,
            ending,
            jumps,
            retraced: Cell::new(0),
        })
    }
}

/// A walker's way through a grid, from [`Grid::walk`].
pub struct Walk<'a, T, R> {
    grid: &'a Grid<T>,
    extent: Extent,
    rule: R,
    start: Pose,
    cells: Vec<u32>,
    steps: u64,
    ending: Ending,
    /// The steps that `ending_with` has taken one by one.
    retraced: Cell<usize>,
    /// Holds `None` if the grid has too many runs.
    jumps: OnceCell<Option<Jumps>>,
}

impl<T: Copy, R: Fn(T, Heading) -> Stride> Walk<'_, T, R> {
    /// Where the walker leaves or stops, or that it loops.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// Each cell on which the walker stands, once, in the order of first visits from the start.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        self.cells.iter().map(|&cell| self.extent.point(cell))
    }

    /// How often the walker enters a tile, until its walk ends or it is first where it was before,
    /// facing the same way.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How the walk would end if `point` held `tile`. A point outside the grid changes nothing.
    ///
    /// The first calls take every step. Once they have taken one for every 16 cells, each
    /// straight run of the grid is linked to the next. Each call then takes a few jumps, however long
    /// the walk is: one for each time that the walker faces `point`. A grid of more than 2^25 runs,
    /// which is some 8 million obstacles, is never linked, since that would take too much memory.
    #[doc(alias = "obstacle", alias = "what if")]
    pub fn ending_with(&self, point: Point, tile: T) -> Ending {
        if !self.grid.contains(point) {
            return self.ending;
        }
        let link = || {
            Some(Jumps::new(Runs::new(self.grid, &self.rule, MOST_RUNS)?, &|pose| {
                self.advance(pose)
            }))
        };
        let is_worth_it = self.retraced.get() > self.extent.cell_count() / 16;
        let Some(Some(jumps)) = is_worth_it.then(|| self.jumps.get_or_init(link)) else {
            return self.ending_by_steps(point, tile);
        };
        let mut facing = [None; 4];
        for heading in Heading::ALL {
            if self.extent.offset(point - heading).is_some() {
                let index = jumps.runs.index((point - heading, heading));
                facing[heading as usize] = Some((index, jumps.runs.run(index)));
            }
        }
        let (mut pose, mut has_faced) = (self.start, [false; 4]);
        loop {
            let heading = match jumps.jump(pose, &facing) {
                Landing::Watched(side) if !has_faced[side] => Heading::ALL[side],
                Landing::Last(last) => return self.advance(last).err().unwrap_or(Ending::Loops),
                _ => return Ending::Loops,
            };
            has_faced[heading as usize] = true;
            match advance((point - heading, heading), Some((self.rule)(tile, heading))) {
                Ok(next) => pose = next,
                Err(ending) => return ending,
            }
        }
    }

    /// [`ending_with`](Self::ending_with) in single steps, and in no memory.
    pub(super) fn ending_by_steps(&self, point: Point, tile: T) -> Ending {
        let (mut pose, unlimited) = (Ok(self.start), Context::new().with_budget(Some(u64::MAX)));
        // The search ends with the walk, or else when it has found the loop.
        let _ = cycle::search(&mut pose, &mut unlimited.meter(1), |pose| {
            self.retraced.update(|steps| steps.saturating_add(1));
            *pose = pose.and_then(|(at, heading)| match at + heading == point {
                true => advance((at, heading), Some((self.rule)(tile, heading))),
                false => self.advance((at, heading)),
            });
            pose.is_err()
        });
        pose.err().unwrap_or(Ending::Loops)
    }

    fn advance(&self, (at, heading): Pose) -> Result<Pose, Ending> {
        advance((at, heading), self.grid.get(at + heading).map(|&tile| (self.rule)(tile, heading)))
    }
}

crate::debug::summarise!([T, R] Walk<'_, T, R>);
