//! Gosper's HashLife: a quadtree in which each distinct square is stored once, with its future.
//!
//! A square of level `n` is 2^n cells wide. Its future is its middle half some generations on,
//! which nothing outside the square can affect for 2^(n-2) generations. A leap replaces the whole
//! pattern by its future. Where a pattern repeats in space or time, most futures are known already.
//!
//! The smallest squares, the leaves, are 32×32. So the smallest step is the tiled engine's kernel
//! on one block of four leaves.

mod density;
mod future;
mod interner;
mod listing;
mod store;
mod subtree;
mod totals;
mod tree;

pub use listing::{Square, TreeBuilder};
pub use tree::Tree;

use crate::error::Error;
use crate::life::kernels::kernel::Kernel;
use crate::run::{Context, Meter};
use future::{Leap, Stop};

/// The first leap is as long as the kernel's: 2^4 generations.
const FIRST_LEAP: u8 = 4;
/// The store's size at the first collection. It grows when too little is garbage.
const FIRST_COLLECTION_AT: usize = 256 << 20;
/// Keeps ids within 31 bits.
const MOST_STORE_BYTES: u64 = 16 << 30;
/// A leap that needs this many collections under the memory limit is not worth doubling.
const MANY_COLLECTIONS: u32 = 8;
/// A run is given up if memory keeps its leaps so short that it would need more than these.
const MOST_LEAPS_SHORT_OF_MEMORY: u64 = 1 << 16;

/// The HashLife engine: a tree, and how far it may leap and grow next.
#[derive(Clone)]
pub(super) struct HashLife {
    pub tree: Tree,
    /// The next leap is at most 2^`longest_leap` generations.
    longest_leap: u8,
    /// The size of the store, in bytes, at which garbage is collected next.
    collect_at: usize,
}

impl HashLife {
    pub fn new(tree: Tree) -> Self {
        Self { tree, longest_leap: FIRST_LEAP, collect_at: FIRST_COLLECTION_AT }
    }

    /// Takes one leap, twice as long as the last if so much remains. Starting short wastes little,
    /// as long leaps reuse the futures of short ones, and shows the caller early whether it pays.
    pub fn leap(&mut self, kernel: &dyn Kernel, meter: &mut Meter) -> Result<(), Error> {
        let (context, remaining) = (meter.context, meter.remaining());
        let mut short_of_memory = false;
        loop {
            let leap = self.longest_leap.min(remaining.ilog2() as u8);
            let Some(collections) = self.try_leap(leap, kernel, meter)? else {
                short_of_memory = true;
                self.drop_futures();
                self.longest_leap = leap.checked_sub(1).ok_or_else(|| context.out_of_memory())?;
                if self.tree.store.bytes() > usable_memory(context) / 4 * 3 {
                    return Err(context.out_of_memory());
                }
                continue;
            };
            meter.set_remaining(remaining - (1 << leap));
            if !short_of_memory && collections < MANY_COLLECTIONS {
                self.longest_leap = self.longest_leap.max(leap + 1);
            } else if meter.remaining() >> leap > MOST_LEAPS_SHORT_OF_MEMORY {
                return Err(context.out_of_memory());
            }
            return Ok(());
        }
    }

    /// Returns the collections that the memory limit forced, or `None` if they were not enough.
    fn try_leap(
        &mut self,
        leap: u8,
        kernel: &dyn Kernel,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Error> {
        let most = usable_memory(meter.context);
        let mut collections = 0;
        loop {
            let Tree { store, root } = &mut self.tree;
            // The cells must lie in the middle quarter, and a leap must not take them past the half.
            let mut square = root.doubled(store).doubled(store);
            while square.level < leap + 3 {
                square = square.doubled(store);
            }
            let attempt = Leap::new(store, kernel, meter, leap, self.collect_at.min(most));
            let in_use = match attempt.run(square) {
                Ok(future) => {
                    *root = future.trimmed(store)?;
                    return Ok(Some(collections));
                }
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Full(in_use)) => in_use,
            };
            collections += u32::from(self.collect_at >= most);
            self.collect(in_use, true);
            let kept = self.tree.store.bytes();
            self.collect_at = self.collect_at.max(2 * kept);
            if kept > most / 4 * 3 || collections > 8 * MANY_COLLECTIONS {
                return Ok(None);
            }
        }
    }

    /// Frees all but the pattern itself.
    pub fn drop_futures(&mut self) {
        self.collect(Vec::new(), false);
    }

    fn collect(&mut self, mut in_use: Vec<interner::Id>, keep_futures: bool) {
        in_use.push(self.tree.root.id);
        self.tree.store.collect(&mut in_use, keep_futures);
        self.tree.root.id = in_use[in_use.len() - 1];
    }
}

/// Leaves room for an index to double, and for the collector's marks.
fn usable_memory(context: &Context) -> usize {
    (context.memory() as u64 / 4 * 3).min(MOST_STORE_BYTES) as usize
}
