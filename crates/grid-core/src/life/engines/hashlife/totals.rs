//! Sums over a tree that look inside each distinct square only once.

use foldhash::HashMap;

use super::interner::Id;
use super::store::{BLOCK_LEVEL, LEAF_LEVEL, NodeStore};
use super::subtree::Subtree;

/// Adds up a value for each live 64×64 block of a square.
pub(super) struct Totals<'a> {
    store: &'a NodeStore,
    of_block: fn(&NodeStore, Id) -> u32,
    /// The totals so far, while they are few. After a run, most of the store is not the pattern.
    few: HashMap<Id, u128>,
    /// The totals by id once they are many, as a map would take more memory than the tree itself.
    /// Zero where unknown.
    many: Vec<u128>,
}

impl<'a> Totals<'a> {
    /// The most memory that the totals take for each node of the store.
    pub const BYTES_PER_NODE: usize = 20;

    /// Counts live cells.
    #[inline]
    pub fn of_cells(store: &'a NodeStore) -> Self {
        let of_block = |store: &NodeStore, block| {
            store.leaves(store.quarters(block)).iter().map(|leaf| leaf.population()).sum()
        };
        Self { store, of_block, few: HashMap::default(), many: Vec::new() }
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
        match self.many.get(id as usize).or_else(|| self.few.get(&id)) {
            None | Some(0) => {}
            Some(&known) => return known,
        }
        let quarters = self.store.quarters(id).into_iter();
        let total = quarters.map(|id| self.total(Subtree { id, level: level - 1 })).sum();
        self.remember(id, total);
        total
    }

    #[inline]
    fn remember(&mut self, id: Id, total: u128) {
        if let Some(slot) = self.many.get_mut(id as usize) {
            *slot = total;
            return;
        }
        self.few.insert(id, total);
        if self.few.len() > self.store.node_count() / 32 {
            self.many = vec![0; self.store.node_count()];
            for (id, total) in std::mem::take(&mut self.few) {
                self.many[id as usize] = total;
            }
        }
    }
}
