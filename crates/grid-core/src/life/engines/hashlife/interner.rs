//! Stores each distinct value once and names it by a 32-bit id (hash consing).

use crate::bits::prefetch;

/// The position of an item in its [`Interner`].
pub(super) type Id = u32;

/// A value that an [`Interner`] can hold. `hash` and `is` may ignore fields that are only a cache.
pub(super) trait Interned: Copy {
    fn hash(&self) -> u64;
    fn is(&self, other: &Self) -> bool;
}

/// A list of distinct items, with an open-addressed hash table to find them. Id 0 is not in the table.
#[derive(Clone)]
pub(super) struct Interner<T> {
    pub items: Vec<T>,
    /// The hash table. A slot is zero if it is free. Otherwise its low bits are an id and the others
    /// a tag from that item's hash, so that a probe rarely fetches an item that is not the one.
    slots: Vec<u32>,
}

impl<T: Interned> Interner<T> {
    pub fn new(zero: T) -> Self {
        Self { items: vec![zero], slots: vec![0; 256] }
    }

    pub fn bytes(&self) -> usize {
        self.items.len() * size_of::<T>() + size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn intern(&mut self, item: &T) -> Id {
        self.intern_hashed(item, item.hash())
    }

    /// Interns several items, faster than one by one: each lookup waits for a slot and then for an
    /// item, and here all are prefetched together. An item that `is_zero` gets id 0.
    #[inline(always)]
    pub fn intern_all<const N: usize>(
        &mut self,
        items: [T; N],
        is_zero: impl Fn(&T) -> bool,
    ) -> [Id; N] {
        let (mask, mut hashes, mut ids) = (self.slots.len() - 1, [0; N], [0; N]);
        for (hash, item) in hashes.iter_mut().zip(&items) {
            *hash = item.hash();
            prefetch(&self.slots[split(*hash, mask).0]);
        }
        for hash in hashes {
            let (slot, tag) = split(hash, mask);
            let [first, second] =
                [slot, (slot + 1) & mask].map(|slot| (self.slots[slot] ^ tag) as usize);
            prefetch(&self.items[first.min(second).min(self.items.len() - 1)]);
        }
        for index in 0..N {
            if !is_zero(&items[index]) {
                ids[index] = self.intern_hashed(&items[index], hashes[index]);
            }
        }
        ids
    }

    #[inline(always)]
    fn intern_hashed(&mut self, item: &T, hash: u64) -> Id {
        let mask = self.slots.len() - 1;
        let (mut slot, tag) = split(hash, mask);
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return self.append(item, slot, tag);
            }
            let id = entry ^ tag;
            if id as usize <= mask && self.items[id as usize].is(item) {
                return id;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    fn append(&mut self, item: &T, slot: usize, tag: u32) -> Id {
        let id = self.items.len();
        if id == self.items.capacity() {
            // Doubling could reserve twice the memory limit.
            self.items.reserve_exact(64 + id / 4);
        }
        self.items.push(*item);
        self.slots[slot] = tag | id as Id;
        if 2 * id > self.slots.len() {
            self.reindex(2 * self.slots.len());
        }
        id as Id
    }

    /// Keeps the items with a nonzero mark, and replaces each such mark by the item's new id.
    /// Call [`Self::rebuild`] before the next lookup.
    pub fn compact(&mut self, marks: &mut [Id]) {
        let mut kept = 1;
        for (old, mark) in marks.iter_mut().enumerate().skip(1).filter(|(_, mark)| **mark != 0) {
            self.items[kept] = self.items[old];
            *mark = kept as Id;
            kept += 1;
        }
        self.items.truncate(kept);
        self.items.shrink_to_fit();
    }

    pub fn rebuild(&mut self) {
        self.reindex((2 * self.items.len()).next_power_of_two().max(256));
    }

    #[cold]
    fn reindex(&mut self, size: usize) {
        // Growing in place keeps the pages that are already mapped.
        self.slots.clear();
        self.slots.resize(size, 0);
        self.slots.shrink_to_fit();
        for (id, item) in self.items.iter().enumerate().skip(1) {
            if let Some(later) = self.items.get(id + 16) {
                prefetch(&self.slots[split(later.hash(), size - 1).0]);
            }
            let (mut slot, tag) = split(item.hash(), size - 1);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = tag | id as Id;
        }
    }
}

/// A hash's first slot, and its tag.
#[inline(always)]
fn split(hash: u64, mask: usize) -> (usize, u32) {
    ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
}

/// Mixes two words by folding their 128-bit product.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}
