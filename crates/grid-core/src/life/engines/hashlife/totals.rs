//! Sums over a tree that look inside each distinct square only once.

use super::interner::Id;
use super::store::{BLOCK_LEVEL, LEAF_LEVEL, NodeStore};
use super::subtree::Subtree;

/// Adds up a value for each live 64×64 block of a square.
pub(super) struct Totals<'a> {
    store: &'a NodeStore,
    of_block: fn(&NodeStore, Id) -> u32,
    /// The totals by id, or zero where unknown. Pages that are never written take no memory.
    known: Vec<u128>,
}

impl<'a> Totals<'a> {
    /// The most memory that the totals take for each node of the store.
    pub const BYTES_PER_NODE: usize = size_of::<u128>();

    /// Counts live cells.
    #[inline]
    pub fn of_cells(store: &'a NodeStore) -> Self {
        let of_block = |store: &NodeStore, block| {
            store.leaves(store.quarters(block)).iter().map(|leaf| leaf.population()).sum()
        };
        Self { store, of_block, known: vec![0; store.node_count()] }
    }

    /// Counts the blocks that have a live cell.
    #[inline]
    pub fn of_blocks(store: &'a NodeStore) -> Self {
        Self { of_block: |_, _| 1, ..Self::of_cells(store) }
    }

    /// The total of a square that is larger than a leaf.
    #[inline]
    pub fn total(&mut self, Subtree { id, level }: Subtree) -> u128 {
        debug_assert!(level > LEAF_LEVEL);
        if id == 0 {
            return 0;
        }
        if level == BLOCK_LEVEL {
            return (self.of_block)(self.store, id).into();
        }
        if self.known[id as usize] == 0 {
            let quarters = self.store.quarters(id).into_iter();
            let total = quarters.map(|id| self.total(Subtree { id, level: level - 1 })).sum();
            self.known[id as usize] = total;
        }
        self.known[id as usize]
    }
}
