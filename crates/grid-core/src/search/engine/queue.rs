//! The priority queue of a search, which changes its form to suit the costs that it meets.
//!
//! 1. It starts as a ring with a bucket for each priority (Dial's algorithm), which grows as needed.
//! 2. When a move reaches past the largest ring, each bucket takes a range of priorities
//!    (delta-stepping). Batches stay large, but a node may come out too early, and must then be
//!    expanded again.
//! 3. When the search finds that this wastes work, the queue becomes a radix heap, which is exact.

use super::radix_heap::RadixHeap;

const MOST_BUCKETS: u128 = 256;
/// A bucket has room for this many nodes from the start, so that a short search seldom allocates.
const FIRST_ROOM: usize = 32;

/// Nodes that wait to be expanded, roughly in order of priority.
#[derive(Default)]
pub struct Queue {
    /// Its length is a power of two, or 0 until the first node comes and once there is a heap.
    ring: Vec<Vec<u32>>,
    /// The bucket whose priorities begin at `floor`. No node that waits has a lower one.
    first: usize,
    pub floor: u128,
    /// A bucket takes 2^`shift` priorities, and the ring `span` of them.
    shift: u32,
    span: u64,
    waiting: usize,
    heap: Option<Box<RadixHeap>>,
}

impl Queue {
    /// A generous count of the memory that the waiting nodes take.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.waiting * if self.heap.is_some() { 48 } else { 8 }
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u128, node: u32) {
        let gap = priority.wrapping_sub(self.floor);
        if gap >= self.span.into() {
            return self.push_beyond_span(priority, node);
        }
        let bucket = (self.first + (gap as u64 >> self.shift) as usize) & (self.ring.len() - 1);
        self.ring[bucket].push(node);
        self.waiting += 1;
    }

    /// Fills the empty `nodes` with the next, and raises the floor to them.
    #[inline(always)]
    pub fn pop(&mut self, nodes: &mut Vec<u32>) {
        if let Some(heap) = &mut self.heap {
            let Some((priority, node)) = heap.pop() else { return };
            self.floor = priority;
            nodes.push(node as u32);
            nodes.extend(heap.drain_ties());
        } else if self.waiting > 0 {
            let mut passed = 0_u64;
            while self.ring[self.first].is_empty() {
                (self.first, passed) = ((self.first + 1) & (self.ring.len() - 1), passed + 1);
            }
            self.floor += u128::from(passed << self.shift);
            std::mem::swap(nodes, &mut self.ring[self.first]);
        }
        self.waiting -= nodes.len();
    }

    /// Whether nodes may come out in the wrong order.
    pub fn is_approximate(&self) -> bool {
        self.shift > 0
    }

    /// Makes the order exact for all nodes that are pushed from now on.
    pub fn become_heap(&mut self) {
        self.heap = Some(Box::new(RadixHeap::new(&[])));
        self.reshape(0, 0);
    }

    #[inline(never)]
    fn push_beyond_span(&mut self, priority: u128, node: u32) {
        // A rough order, or an estimate that is not consistent, can give a priority from the past.
        let gap = priority.saturating_sub(self.floor);
        if let Some(heap) = &mut self.heap {
            heap.push(self.floor + gap, node as usize);
            self.waiting += 1;
            return;
        }
        match gap >> self.shift {
            _ if gap < self.span.into() => {}
            _ if gap >= 1 << 48 => self.become_heap(),
            MOST_BUCKETS.. => self.reshape(4, gap.ilog2()),
            ahead => self.reshape((ahead as usize + 1).next_power_of_two().max(4), self.shift),
        }
        self.push(self.floor + gap, node);
    }

    /// Moves every node to a new ring, at the lowest priority of its bucket.
    fn reshape(&mut self, buckets: usize, shift: u32) {
        let ring = Vec::from_iter((0..buckets).map(|_| Vec::with_capacity(FIRST_ROOM)));
        let mut old = std::mem::replace(&mut self.ring, ring);
        old.rotate_left(std::mem::take(&mut self.first));
        let old_shift = std::mem::replace(&mut self.shift, shift);
        (self.span, self.waiting) = ((buckets as u64) << shift, 0);
        for (ahead, nodes) in (0..).zip(old) {
            nodes.into_iter().for_each(|node| self.push(self.floor + (ahead << old_shift), node));
        }
    }
}
