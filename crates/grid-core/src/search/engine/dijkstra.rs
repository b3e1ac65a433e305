//! The order in which nodes are expanded: Dijkstra's algorithm, which is A* with an estimate.
//!
//! While every move costs 1, the nodes improve in that very order. So a search starts as a
//! breadth-first search along its trail, and turns to a queue only when it meets other costs.
//!
//! A node is expanded again whenever its cost improves. The results are therefore exact even where
//! the order is only rough, or the estimate is not consistent.

use super::label::{self, MARK, UNREACHED};
use super::queue::Queue;
use super::trail::BATCH;
use super::tree::PathTree;

/// The nodes of one search that wait for their turn.
#[derive(Default)]
pub struct Dijkstra {
    queue: Queue,
    /// The nodes whose priority is the queue's floor. The last go first.
    bucket: Vec<u32>,
    /// How many nodes had been expanded when the floor last rose, and when waste was last measured.
    expanded_below_floor: usize,
    checked: usize,
    /// Whether the nodes may be endless. A rough order could then stray far beyond the goal's cost.
    pub must_be_exact: bool,
}

impl Dijkstra {
    /// Readies the next batch for a [`Frontier`](super::Frontier), or returns `false` at the end.
    /// `estimate(node)` is a lower bound on the cost from there to a goal.
    pub fn next_batch(
        &mut self,
        tree: &mut PathTree,
        estimate: Option<&dyn Fn(u32) -> u64>,
    ) -> bool {
        if tree.level.is_some() && tree.trail.stop > 0 && estimate.is_none() {
            tree.trail.shorten();
            tree.trail.stop = tree.trail.next + BATCH;
            return tree.trail.next < tree.trail.listed || tree.bfs.is_running;
        }
        self.enqueue_improved(tree, estimate);
        if self.queue.is_approximate() && (self.must_be_exact || self.is_wasteful(tree)) {
            self.queue.become_heap();
        }
        if self.bucket.is_empty() {
            self.queue.pop(&mut self.bucket);
            self.expanded_below_floor = tree.expanded;
        }
        let Some(&newest) = self.bucket.last().filter(|_| self.queue.floor < tree.end) else {
            return false;
        };
        let mut size = BATCH;
        if estimate.is_some() && tree.expanded - self.expanded_below_floor > tree.expanded / 8 {
            // With a good estimate, many nodes tie with the goal. A narrow batch dives through
            // them, and is only so wide that the dive costs a fraction of the work before it.
            let remaining = self.queue.floor.saturating_sub(tree.cost(newest).unwrap_or(0));
            size = (self.expanded_below_floor / (4 * remaining.min(1 << 20) as usize + 1))
                .clamp(1, BATCH);
        }
        let rest = self.bucket.len().saturating_sub(size);
        list_marked(tree, &self.bucket[rest..]);
        self.bucket.truncate(rest);
        true
    }

    /// A generous count of the memory that the waiting nodes take.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.queue.bytes() + 2 * size_of_val(&self.bucket[..])
    }

    #[inline(always)]
    fn enqueue_improved(&mut self, tree: &mut PathTree, estimate: Option<&dyn Fn(u32) -> u64>) {
        let is_first = tree.level.take().is_some();
        let improved = &tree.trail.nodes[tree.trail.next..tree.trail.listed];
        let remaining = |node| u128::from(estimate.map_or(0, |estimate| estimate(node)));
        let priority = |&node: &u32| tree.cost(node).unwrap_or(0) + remaining(node);
        if is_first {
            self.queue.floor = improved.iter().map(priority).min().unwrap_or(0);
        }
        if estimate.is_none() && tree.wide.is_empty() {
            // In the usual case, a label is all that a priority takes.
            for &node in improved {
                self.queue.push(label::cost(tree.labels[node as usize]).into(), node);
            }
            return;
        }
        for node in improved {
            match priority(node) {
                priority if priority == self.queue.floor => self.bucket.push(*node),
                priority => self.queue.push(priority, *node),
            }
        }
    }

    /// Whether nodes have been expanded more than twice, on average. It looks only now and then.
    fn is_wasteful(&mut self, tree: &PathTree) -> bool {
        if tree.expanded - self.checked <= tree.labels.len() / 2 {
            return false;
        }
        self.checked = tree.expanded;
        tree.expanded > BATCH + 2 * tree.labels.iter().filter(|&&it| it != UNREACHED).count()
    }
}

/// Makes a batch of those `nodes` that still need expanding, with room for four moves from each.
#[inline(always)]
fn list_marked(tree: &mut PathTree, nodes: &[u32]) {
    let (labels, trail) = (&tree.labels[..], &mut tree.trail);
    trail.next = trail.listed;
    trail.shorten();
    trail.make_room(5 * nodes.len());
    let (batch, mut count) = (&mut trail.nodes[trail.listed..], 0);
    for &node in nodes {
        // Whether a node is still wanted is hard to predict, so each is written, and then counted.
        batch[count] = node;
        count += usize::from(labels[node as usize] & MARK != 0);
    }
    trail.listed += count;
    trail.stop = trail.listed;
}
