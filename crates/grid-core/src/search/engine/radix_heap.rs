//! A radix heap: a priority queue for totals of any size. No total may be added that is less than
//! the last one taken, which holds in Dijkstra's algorithm.

/// A total has at most this many bits, so it shares one number with its node.
const TOTAL_BITS: usize = 96;

/// Nodes, the cheapest first. Each lies in the bucket of the highest bit in which its total differs
/// from the last one taken. It only ever moves to a lower bucket, so unlike in a binary heap, its
/// cost does not grow with the number that wait.
pub struct RadixHeap {
    last: u128,
    buckets: [Vec<u128>; TOTAL_BITS + 1],
    /// A bit for each bucket that holds anything, except that bit 0 means nothing.
    filled: u128,
}

impl RadixHeap {
    /// A queue of the `starts`, at a total of 0.
    pub fn new(starts: &[u32]) -> Self {
        let mut buckets = [const { Vec::new() }; TOTAL_BITS + 1];
        buckets[0].extend(starts.iter().map(|&node| u128::from(node)));
        Self { last: 0, buckets, filled: 0 }
    }

    #[inline]
    pub fn push(&mut self, total: u128, node: usize) {
        let bucket = (u128::BITS - (total ^ self.last).leading_zeros()) as usize;
        self.buckets[bucket].push(total << 32 | node as u128);
        self.filled |= 1 << bucket;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u128, usize)> {
        let entry = self.buckets[0].pop().or_else(|| self.spread_lowest())?;
        Some((self.last, entry as u32 as usize))
    }

    /// Takes every node that has the same total as the last one taken.
    pub fn drain_ties(&mut self) -> impl Iterator<Item = u32> {
        self.buckets[0].drain(..).map(|entry| entry as u32)
    }

    /// Moves on to the least total that waits, and takes an entry that has it.
    fn spread_lowest(&mut self) -> Option<u128> {
        let lowest = (self.filled & !1).trailing_zeros() as usize;
        let mut entries = std::mem::take(self.buckets.get_mut(lowest)?);
        self.filled ^= 1 << lowest;
        self.last = entries.iter().min()? >> 32;
        entries.drain(..).for_each(|entry| self.push(entry >> 32, entry as u32 as usize));
        self.buckets[lowest] = entries;
        self.buckets[0].pop()
    }
}
