//! HashLife: a quadtree in which each distinct square remembers its future.
//!
//! Leaves are 32×32, so the smallest step is the tiled engine's kernel on one block.

mod density;
mod future;
mod listing;
mod store;
mod table;
mod totals;
mod tree;

use std::sync::Arc;

pub use listing::{Square, TreeBuilder};
pub use tree::Tree;

use crate::bits::Kernel;
use crate::{Context, Error, Meter};
use future::{Forecast, Stop};
use tree::Root;

/// The first leap is as long as the kernel's: 2^4 generations.
const FIRST_LEAP: u8 = 4;
/// The store's size at the first collection. It grows when too little is garbage.
const FIRST_CEILING: usize = 256 << 20;
/// Keeps ids within 31 bits.
const HIGHEST_CEILING: u64 = 16 << 30;
/// A leap that needs this many collections under the memory limit is not worth doubling.
const CRAMPED_COLLECTIONS: u32 = 8;
/// A run that would need more leaps of that kind is given up.
const MOST_CRAMPED_LEAPS: u64 = 1 << 16;

#[derive(Clone)]
pub(super) struct HashLife {
    pub tree: Tree,
    kernel: Arc<dyn Kernel>,
    /// The next leap is at most 2^`stride` generations.
    stride: u8,
    ceiling: usize,
}

impl HashLife {
    pub fn new(tree: Tree, kernel: Arc<dyn Kernel>) -> Self {
        Self { tree, kernel, stride: FIRST_LEAP, ceiling: FIRST_CEILING }
    }

    /// Takes one leap, twice as long as the last if so much remains. Short leaps first fill the
    /// memory that long ones need, and let the caller see early whether leaping pays.
    pub fn leap(
        &mut self,
        remaining: &mut u64,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut cramped = false;
        loop {
            let leap = self.stride.min(remaining.ilog2() as u8);
            let Some(collections) = self.try_leap(leap, context, meter)? else {
                cramped = true;
                self.forget();
                self.stride = leap.checked_sub(1).ok_or_else(|| context.out_of_memory())?;
                if self.tree.store.bytes() > usable_memory(context) / 4 * 3 {
                    return Err(context.out_of_memory());
                }
                continue;
            };
            *remaining -= 1 << leap;
            meter.set_remaining(*remaining);
            if !cramped && collections < CRAMPED_COLLECTIONS {
                self.stride = self.stride.max(leap + 1);
            } else if *remaining >> leap > MOST_CRAMPED_LEAPS {
                return Err(context.out_of_memory());
            }
            return Ok(());
        }
    }

    /// Returns the collections that the memory limit forced, or `None` if they were not enough.
    fn try_leap(
        &mut self,
        leap: u8,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Error> {
        let most = usable_memory(context);
        let mut collections = 0;
        loop {
            let Tree { store, root } = &mut self.tree;
            // The cells must lie in the middle quarter, and a leap must not take them past the half.
            let mut square = root.doubled(store).doubled(store);
            while square.level < leap + 3 {
                square = square.doubled(store);
            }
            let forecast = Forecast::new(store, &*self.kernel, meter, leap, self.ceiling.min(most));
            let in_use = match forecast.run(square) {
                Ok(future) => {
                    *root = future.trimmed(store)?;
                    return Ok(Some(collections));
                }
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Full(in_use)) => in_use,
            };
            collections += u32::from(self.ceiling >= most);
            self.collect(in_use, true);
            let kept = self.tree.store.bytes();
            self.ceiling = self.ceiling.max(2 * kept);
            if kept > most / 4 * 3 || collections > 8 * CRAMPED_COLLECTIONS {
                return Ok(None);
            }
        }
    }

    /// Frees all but the pattern itself.
    pub fn forget(&mut self) {
        self.collect(Vec::new(), false);
    }

    fn collect(&mut self, mut in_use: Vec<table::Id>, keep_futures: bool) {
        in_use.push(self.tree.root.id);
        self.tree.store.collect(&mut in_use, keep_futures);
        self.tree.root = Root { id: in_use[in_use.len() - 1], ..self.tree.root };
    }
}

/// Leaves room for an index to double, and for the collector's marks.
fn usable_memory(context: &Context) -> usize {
    (context.memory() as u64 / 4 * 3).min(HIGHEST_CEILING) as usize
}
