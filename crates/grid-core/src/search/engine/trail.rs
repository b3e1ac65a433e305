//! The list from which a search takes its nodes, and to which it adds those that improve.

/// The nodes to expand at a time. The budget and the memory are checked between batches.
pub const BATCH: usize = 128;
/// A search's arrays grow by at least this many entries, so that they seldom have to.
pub const SPARE: usize = 512;

/// Nodes in the order in which they improved, or came out of the queue.
#[derive(Default)]
pub struct Trail {
    /// Only the first `listed` count. A loop without branches writes each node after them, and
    /// then raises `listed` if the node is wanted.
    pub nodes: Vec<u32>,
    pub listed: usize,
    /// Those from `next` to `stop` are the batch to expand. A stop of 0 ends the batch at once,
    /// and leaves the rest to the priority queue.
    pub next: usize,
    pub stop: usize,
    /// It keeps every node until it has more than this, so that the next search need clear only
    /// their labels. This is 0 once it has dropped any.
    pub keeps: usize,
}

impl Trail {
    pub fn push(&mut self, node: u32) {
        self.make_room(1);
        self.nodes[self.listed] = node;
        self.listed += 1;
    }

    #[inline]
    pub fn make_room(&mut self, count: usize) {
        if self.nodes.len() < self.listed + count {
            self.nodes.resize(self.listed + count + SPARE, 0);
        }
    }

    /// Drops the nodes before `next` if they are many, so that the list stays in the caches.
    #[inline]
    pub fn shorten(&mut self) {
        if self.next > self.keeps.max(SPARE) && 2 * self.next >= self.listed {
            self.nodes.copy_within(self.next..self.listed, 0);
            (self.next, self.listed, self.keeps) = (0, self.listed - self.next, 0);
        }
    }
}
