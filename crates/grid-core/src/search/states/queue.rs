//! The priority queue of a state search, which changes its form to suit the costs that it meets.
//!
//! 1. It starts as a ring with a bucket for each priority (Dial's algorithm). Where all moves cost
//!    the same, the buckets are the levels of a breadth-first search.
//! 2. When a move reaches past the ring, each bucket takes a range of priorities (delta-stepping).
//!    Batches stay large, but a node may come out too early, and must then be expanded again.
//! 3. When the search finds that this wastes work, the queue becomes a radix heap, which is exact.

use crate::search::radix_heap::RadixHeap;

const BUCKETS: usize = 256;

/// Nodes that wait to be expanded, roughly in order of priority.
pub struct Queue {
    ring: [Vec<u32>; BUCKETS],
    /// A priority's bucket is the priority shifted right by this much.
    shift: u32,
    /// No node that waits has a lower priority.
    floor: u64,
    /// The ring takes at least this many priorities from the floor on.
    span: u64,
    waiting: usize,
    heap: Option<Box<RadixHeap>>,
}

impl Queue {
    /// An empty queue for priorities from `floor` up.
    pub fn new(floor: u64) -> Self {
        let ring = [const { Vec::new() }; BUCKETS];
        Self { ring, shift: 0, floor, span: BUCKETS as u64, waiting: 0, heap: None }
    }

    /// A generous count of the memory that the waiting nodes take.
    pub fn bytes(&self) -> usize {
        self.waiting * if self.heap.is_some() { 48 } else { 8 }
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u64, node: u32) {
        if priority.wrapping_sub(self.floor) < self.span {
            self.push_to_ring(priority, node);
        } else {
            self.push_beyond_span(priority, node);
        }
    }

    /// Replaces `nodes` by the next to expand. Returns a lower bound on their priorities and on
    /// all later ones, or `None` if nothing waits.
    pub fn pop(&mut self, nodes: &mut Vec<u32>) -> Option<u64> {
        nodes.clear();
        if self.waiting == 0 {
            return None;
        }
        if let Some(heap) = &mut self.heap {
            let (priority, node) = heap.pop()?;
            self.floor = priority as u64;
            nodes.push(node as u32);
            nodes.extend(heap.drain_ties());
        } else {
            let mut bucket = self.floor >> self.shift;
            while self.ring[bucket as usize % BUCKETS].is_empty() {
                bucket += 1;
            }
            self.floor = bucket << self.shift;
            std::mem::swap(nodes, &mut self.ring[bucket as usize % BUCKETS]);
            // The emptied list goes on to a later bucket, so that a short search seldom allocates.
            let mut later = (1..=16).map(|ahead| (bucket + ahead) as usize % BUCKETS);
            if self.shift == 0
                && let Some(bare) = later.find(|&later| self.ring[later].capacity() == 0)
            {
                self.ring.swap(bucket as usize % BUCKETS, bare);
            }
        }
        self.waiting -= nodes.len();
        Some(self.floor)
    }

    pub fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    /// Tells an empty queue that no priority will be lower than `floor`.
    pub fn skip_to(&mut self, floor: u64) {
        self.floor = self.floor.max(floor >> self.shift << self.shift);
    }

    /// Whether nodes may come out in the wrong order.
    pub fn is_approximate(&self) -> bool {
        self.shift > 0 && self.heap.is_none()
    }

    /// Makes the order exact for all nodes that are pushed from now on.
    pub fn become_heap(&mut self) {
        let waiting = self.drain_ring();
        (self.heap, self.span) = (Some(Box::new(RadixHeap::new(&[]))), 0);
        waiting.into_iter().for_each(|(priority, node)| self.push(priority, node));
    }

    #[inline(always)]
    fn push_to_ring(&mut self, priority: u64, node: u32) {
        self.ring[(priority >> self.shift) as usize % BUCKETS].push(node);
        self.waiting += 1;
    }

    #[inline(never)]
    fn push_beyond_span(&mut self, priority: u64, node: u32) {
        // An estimate that falls faster than the costs rise can give a priority from the past.
        let priority = priority.max(self.floor);
        if let Some(heap) = &mut self.heap {
            heap.push(priority.into(), node as usize);
            self.waiting += 1;
            return;
        }
        if (priority - self.floor) >> self.shift >= BUCKETS as u64 {
            let waiting = self.drain_ring();
            self.shift = (priority - self.floor).ilog2();
            self.floor = self.floor >> self.shift << self.shift;
            self.span = (BUCKETS as u64) << self.shift.min(48);
            waiting.into_iter().for_each(|(priority, node)| self.push_to_ring(priority, node));
        }
        self.push_to_ring(priority, node);
    }

    /// Takes out every node, with the lowest priority of its bucket.
    fn drain_ring(&mut self) -> Vec<(u64, u32)> {
        let mut waiting = Vec::with_capacity(std::mem::take(&mut self.waiting));
        for bucket in (self.floor >> self.shift..).take(BUCKETS) {
            for node in std::mem::take(&mut self.ring[bucket as usize % BUCKETS]) {
                waiting.push((bucket << self.shift, node));
            }
        }
        waiting
    }
}
