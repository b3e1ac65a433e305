//! Numbers distinct values in the order in which they first come.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::bits::prefetch;

const FIRST_SLOTS: usize = 1024;
const CACHED_SLOTS: usize = 1 << 16;

/// A hash table with linear probing that is never more than half full. Unlike a `HashMap`, it keeps
/// each value just once, and never hashes it again.
pub struct IndexSet<T> {
    pub values: Vec<T>,
    /// A value's hash in the high half and its number plus 1 in the low half, or 0 for none.
    slots: Vec<u64>,
}

/// Where a value that was not found belongs.
pub struct Vacancy {
    index: usize,
    hash: u32,
}

impl<T: Clone + Eq + Hash> IndexSet<T> {
    pub fn new() -> Self {
        Self { values: Vec::with_capacity(FIRST_SLOTS / 4), slots: vec![0; FIRST_SLOTS] }
    }

    /// The number of `value`, or else the free slot where it belongs.
    #[inline(always)]
    pub fn find(&self, value: &T) -> Result<u32, Vacancy> {
        self.find_hashed(hash(value), value)
    }

    #[inline(always)]
    pub fn find_hashed(&self, hash: u32, value: &T) -> Result<u32, Vacancy> {
        let mut index = home(hash, self.slots.len());
        loop {
            let slot = self.slots[index];
            let number = (slot as u32).checked_sub(1).ok_or(Vacancy { index, hash })?;
            if (slot >> 32) as u32 == hash && self.values[number as usize] == *value {
                return Ok(number);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Whether the table has outgrown the processor's caches.
    pub fn is_large(&self) -> bool {
        self.slots.len() > CACHED_SLOTS
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[home(hash, self.slots.len())]);
    }

    /// Gives the next number to a `value` that [`find`](Self::find) has just missed.
    #[inline(always)]
    pub fn insert(&mut self, Vacancy { index, hash }: Vacancy, value: T) -> u32 {
        self.values.push(value);
        self.slots[index] = u64::from(hash) << 32 | self.values.len() as u64;
        if 2 * self.values.len() > self.slots.len() {
            self.slots = grown(&self.slots);
        }
        self.values.len() as u32 - 1
    }
}

#[inline(always)]
pub fn hash(value: &impl Hash) -> u32 {
    (FixedState::default().hash_one(value) >> 32) as u32
}

/// A hash's first slot comes from its high bits, so growing reads and writes the slots in order.
#[inline(always)]
fn home(hash: u32, slot_count: usize) -> usize {
    ((u64::from(hash) * slot_count as u64) >> 32) as usize
}

fn grown(old: &[u64]) -> Vec<u64> {
    // A small table grows faster, since it costs less to clear than to move.
    let mut slots = vec![0; old.len() * if old.len() < CACHED_SLOTS { 4 } else { 2 }];
    for &slot in old.iter().filter(|&&slot| slot != 0) {
        let mut index = home((slot >> 32) as u32, slots.len());
        while slots[index] != 0 {
            index = (index + 1) & (slots.len() - 1);
        }
        slots[index] = slot;
    }
    slots
}
