//! Works out a square's future from the futures of smaller squares, which is HashLife's recursion.
//!
//! A square is 4×4 parts. Nine overlapping squares of 2×2 parts each give their future, one part
//! in size. Those make up four overlapping squares, whose futures are the quarters of the result:
//!
//! ```text
//! . . . .
//! . . . .        a b c        A B      A is the future of  a b
//! . . . .   ->   d e f   ->   C D                          d e
//! . . . .        g h i
//! ```

use fearless_simd::Level;

use super::interner::Id;
use super::store::{BLOCK_LEVEL, NodeStore};
use super::subtree::Subtree;
use crate::bits;
use crate::error::Error;
use crate::life::kernels::kernel::Kernel;
use crate::run::Meter;

/// The futures worked out between two looks at the budget and the memory, and the work of each.
const BATCH: u32 = 32;
const FUTURE_COST: u64 = 200;

/// Why the recursion stopped early.
pub(super) enum Stop {
    /// The store is due for garbage collection. Collect, keeping these nodes, and start again:
    /// they remember the futures found so far, so little work is repeated.
    Full(Vec<Id>),
    Failed(Error),
}

/// One attempt to take a square 2^`leap` generations on.
pub(super) struct Leap<'a, 'm> {
    store: &'a mut NodeStore,
    kernel: &'a dyn Kernel,
    level: Level,
    meter: &'a mut Meter<'m>,
    leap: u8,
    /// The size of the store, in bytes, at which to stop.
    collect_at: usize,
    /// The futures to work out before the next look at the budget and the memory.
    until_check: u32,
    /// What to report if the recursion stops early.
    stop: Stop,
}

impl<'a, 'm> Leap<'a, 'm> {
    #[inline]
    pub fn new(
        store: &'a mut NodeStore,
        kernel: &'a dyn Kernel,
        meter: &'a mut Meter<'m>,
        leap: u8,
        collect_at: usize,
    ) -> Self {
        let level = bits::level();
        let stop = Stop::Full(Vec::new());
        Self { store, kernel, level, meter, leap, collect_at, until_check: 0, stop }
    }

    /// The middle half of `square` after the leap.
    #[inline]
    pub fn run(mut self, square: Subtree) -> Result<Subtree, Stop> {
        let [id] = self.futures([square.id], square.level).ok_or(self.stop)?;
        Ok(Subtree { id, level: square.level - 1 })
    }

    /// The middle half of a square after the leap, or after a quarter of its width in generations
    /// if that is less. `None` after a [`Stop`].
    #[inline(always)]
    fn future(&mut self, id: Id, level: u8) -> Option<Id> {
        let (node, leap) = (self.store.node(id), self.leap.min(level - 2));
        if id == 0 || node.leap == Some(leap) {
            return Some(node.future);
        }
        self.work_out(id, level, leap)
    }

    fn work_out(&mut self, id: Id, level: u8, leap: u8) -> Option<Id> {
        if self.until_check == 0 {
            self.check_limits()?;
        }
        self.until_check -= 1;
        let quarters = self.store.quarters(id);
        let future = if level == BLOCK_LEVEL {
            let leaf = self.kernel.step_leaves(self.level, self.store.leaves(quarters), 1 << leap);
            self.store.add_leaf(&leaf)
        } else {
            self.combine(quarters, level - 1, leap == level - 2)?
        };
        self.store.remember(id, leap, future);
        Some(future)
    }

    /// The future of the square with these quarters, from the futures of the 3×3 overlapping
    /// squares of `level` in it. Those make up four squares. A `full` leap, the longest that the
    /// square allows, is only half done then and takes their futures; a shorter one, their middles.
    #[inline(always)]
    fn combine(&mut self, [nw, ne, sw, se]: [Id; 4], level: u8, full: bool) -> Option<Id> {
        let store = &mut *self.store;
        let [a, b, c, d] =
            [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
        let [north, west, centre, east, south] = store.join_all(
            level,
            [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ],
        );
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let halfway = self.futures(nine, level)?;
        let around = |corner: usize| {
            [halfway[corner], halfway[corner + 1], halfway[corner + 3], halfway[corner + 4]]
        };
        let four = [around(0), around(1), around(3), around(4)];
        let four = if full {
            let squares = self.store.join_all(level, four);
            self.futures(squares, level).or_else(|| self.keep(&nine))?
        } else {
            four.map(|quarters| self.store.middle(level - 1, quarters))
        };
        Some(self.store.join(level, four))
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, squares: [Id; N], level: u8) -> Option<[Id; N]> {
        let mut futures = [0; N];
        for (future, id) in futures.iter_mut().zip(squares) {
            *future = self.future(id, level).or_else(|| self.keep(&squares))?;
        }
        Some(futures)
    }

    /// Passes a stop on to the caller, and has a collection keep these `squares`.
    #[cold]
    #[inline]
    fn keep<T>(&mut self, squares: &[Id]) -> Option<T> {
        if let Stop::Full(in_use) = &mut self.stop {
            in_use.extend(squares);
        }
        None
    }

    #[cold]
    #[inline]
    fn check_limits(&mut self) -> Option<()> {
        self.until_check = BATCH;
        if let Err(error) = self.meter.spend(u64::from(BATCH) * FUTURE_COST) {
            self.stop = Stop::Failed(error);
            return None;
        }
        (self.store.bytes() <= self.collect_at).then_some(())
    }
}
