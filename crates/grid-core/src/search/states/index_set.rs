//! Numbers distinct values in the order in which they first come.

use std::hash::{BuildHasher, Hash};
use std::mem::needs_drop;

use foldhash::fast::FixedState;

use crate::bits::prefetch;

const FIRST_GROUPS: usize = 128;
/// More groups than this outgrow the processor's caches.
const CACHED_GROUPS: usize = 1 << 14;
/// The lowest bit of each tag in a group.
const LOW_BITS: u64 = 0x0101_0101_0101;

/// A hash table that is never more than half full. Unlike a `HashMap`, it keeps each value just
/// once, and can fetch its memory ahead of a look-up.
pub struct IndexSet<T> {
    pub values: Vec<T>,
    /// The hash of each value, if those lie on the heap and so are slow to hash again.
    hashes: Vec<u32>,
    /// Their number is a power of two.
    groups: Vec<Group>,
}

/// Six slots, which are searched at once as in a Swiss table, so that a collision takes no branch.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Group {
    /// A byte for each slot that is taken, with a set bit above 7 bits of its value's hash. The
    /// highest byte counts those slots.
    tags: u64,
    numbers: [u32; 6],
}

/// Where a value that was not found belongs: its hash, and the first group that has room for it.
pub struct Vacancy(u32, usize);

impl<T: Clone + Eq + Hash> IndexSet<T> {
    pub fn new() -> Self {
        let values = Vec::with_capacity(3 * FIRST_GROUPS);
        Self { values, hashes: Vec::new(), groups: vec![Group::default(); FIRST_GROUPS] }
    }

    /// The number of `value`, which has this [`hash`].
    #[inline(always)]
    pub fn find(&self, hash: u32, value: &T) -> Result<u32, Vacancy> {
        probe(&self.groups, hash, |number| self.values[number as usize] == *value)
    }

    /// Whether look-ups wait so long for memory that it pays to [`prefetch`](Self::prefetch).
    /// Values on the heap gain less by that than they lose by being freed later.
    pub fn is_large(&self) -> bool {
        self.groups.len() > CACHED_GROUPS && !needs_drop::<T>()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.groups[hash as usize & (self.groups.len() - 1)]);
    }

    /// Gives the next number to a `value` that [`find`](Self::find) has just missed.
    #[inline(always)]
    pub fn insert(&mut self, free: Vacancy, value: T) -> u32 {
        let number = self.values.len() as u32;
        self.values.push(value);
        if needs_drop::<T>() {
            self.hashes.push(free.0);
        }
        fill(&mut self.groups, free, number);
        if number as usize / 3 >= self.groups.len() {
            self.grow();
        }
        number
    }

    #[inline(never)]
    fn grow(&mut self) {
        // A small table grows faster, since it costs less to clear than to fill again.
        let factor = if self.groups.len() < CACHED_GROUPS { 4 } else { 2 };
        let mut groups = vec![Group::default(); factor * std::mem::take(&mut self.groups).len()];
        for (number, value) in self.values.iter().enumerate() {
            let hash = if needs_drop::<T>() { self.hashes[number] } else { hash(value) };
            if let Err(free) = probe(&groups, hash, |_| false) {
                fill(&mut groups, free, number as u32);
            }
        }
        self.groups = groups;
    }
}

#[inline(always)]
pub fn hash(value: &impl Hash) -> u32 {
    FixedState::default().hash_one(value) as u32
}

#[inline(always)]
fn tag(hash: u32) -> u64 {
    (hash >> 24 | 0x80).into()
}

/// The first number with this `hash` that `is_wanted`.
#[inline(always)]
fn probe(groups: &[Group], hash: u32, is_wanted: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
    let mut index = hash as usize;
    loop {
        index &= groups.len().wrapping_sub(1);
        let Group { tags, numbers } = &groups[index];
        // Subtracting 1 from each byte sets the high bit of those that are 0, and seldom of another.
        let differences = tags ^ tag(hash).wrapping_mul(LOW_BITS);
        let mut matches = differences.wrapping_sub(LOW_BITS) & !differences & LOW_BITS << 7;
        while matches != 0 {
            let number = numbers[matches.trailing_zeros() as usize / 8];
            if is_wanted(number) {
                return Ok(number);
            }
            matches &= matches - 1;
        }
        if tags >> 56 < 6 {
            return Err(Vacancy(hash, index));
        }
        index += 1;
    }
}

#[inline(always)]
fn fill(groups: &mut [Group], Vacancy(hash, index): Vacancy, number: u32) {
    let group = &mut groups[index];
    let slot = group.tags >> 56;
    group.numbers[slot as usize] = number;
    group.tags = group.tags.wrapping_add(1 << 56 | tag(hash) << (8 * slot));
}
