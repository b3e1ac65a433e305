//! Dijkstra's algorithm over nodes, which is A* if the graph has an estimate.
//!
//! A node is expanded again whenever its cost improves. The results are therefore exact even where
//! the queue's order is only rough, or the estimate is not consistent.

use super::graph::{BATCH, StateGraph, Visit};
use super::labels::{Keep, Labels, NO_PARENT};
use super::queue::Queue;
use crate::error::Error;

/// What a search has found: the tree of best paths from the starts.
pub struct PathTree {
    /// A label is marked if its node has improved since it was last expanded.
    pub labels: Labels,
    /// The cost of the cheapest goal, if any was reached.
    pub best: Option<u64>,
    /// The goals at that cost. All of them are listed for [`Keep::AllBest`].
    pub goals: Vec<u32>,
}

impl PathTree {
    /// The nodes of a best path, from its goal back to its start.
    pub fn path_back(&self) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| {
            Some(self.labels.narrow[node as usize].parent()).filter(|&node| node != NO_PARENT)
        };
        std::iter::successors(self.goals.first().copied(), parent)
    }

    fn arrive(&mut self, goal: u32) {
        // A goal that its own batch has improved is queued again, and arrives then.
        if self.labels.narrow[goal as usize].is_marked() {
            return;
        }
        let cost = self.labels.cost(goal);
        if self.best.is_none_or(|best| cost < best) {
            self.best = Some(cost);
            self.goals.clear();
        }
        if self.best == Some(cost) {
            self.goals.push(goal);
        }
    }
}

/// Finds the cost of every node up to the cheapest goal, and up to `limit`.
pub fn search(
    graph: &mut dyn StateGraph,
    labels: Labels,
    limit: u64,
    keep: Keep,
) -> Result<PathTree, Error> {
    let floor = labels.improved.iter().map(|&start| graph.estimate(start)).min().unwrap_or(0);
    let mut tree = PathTree { labels, best: None, goals: Vec::new() };
    let (mut queue, mut nodes, mut visits) =
        (Queue::new(floor), Vec::new(), [Visit::default(); BATCH]);
    // Paths that cost `end` or more are of no interest.
    let mut end = limit.saturating_add(1);
    let (mut expanded, mut checked) = (0, 0);
    enqueue_improved(&mut tree.labels, graph, &mut queue);
    while queue.pop(&mut nodes).is_some_and(|floor| floor < end) {
        // With nothing else queued, the graph may expand further nodes itself and skip the queue.
        let is_alone = nodes.len() <= BATCH && queue.is_empty() && !graph.has_estimate();
        for batch in nodes.chunks(BATCH) {
            let count = take_marked(&mut tree.labels, batch, end, &mut visits);
            let held = queue.bytes() + size_of_val(&nodes[..]);
            let go_on_below = if is_alone { end.min(u32::MAX.into()) } else { 0 };
            let found = graph.expand(&visits[..count], &mut tree.labels, held, go_on_below)?;
            found.goals.iter().for_each(|&goal| tree.arrive(goal));
            end = tree.best.map_or(end, |best| best + u64::from(keep != Keep::OneBest));

            // Among endless states, a rough order could stray far beyond the goal's cost.
            let mut is_wasteful = !found.is_flat;
            expanded += count;
            if expanded - checked > tree.labels.narrow.len() / 2 && queue.is_approximate() {
                checked = expanded;
                is_wasteful |= expanded > 2 * tree.labels.count_reached() + BATCH;
            }
            if is_alone {
                let costs = tree.labels.improved.iter().map(|&node| tree.labels.cost(node));
                queue.skip_to(costs.min().unwrap_or(0));
            }
            enqueue_improved(&mut tree.labels, graph, &mut queue);
            if is_wasteful && queue.is_approximate() {
                queue.become_heap();
            }
        }
    }
    Ok(tree)
}

#[inline(always)]
fn enqueue_improved(labels: &mut Labels, graph: &dyn StateGraph, queue: &mut Queue) {
    let improved = labels.improved.iter().map(|&node| (labels.cost(node), node));
    if graph.has_estimate() {
        improved.for_each(|(cost, node)| queue.push(cost + graph.estimate(node), node));
    } else {
        improved.for_each(|(cost, node)| queue.push(cost, node));
    }
    labels.improved.clear();
}

/// Lists those of `nodes` that still need expanding, and returns how many they are.
#[inline(always)]
fn take_marked(labels: &mut Labels, nodes: &[u32], end: u64, visits: &mut [Visit; BATCH]) -> usize {
    let mut count = 0;
    for &node in nodes {
        let (label, cost) = (labels.narrow[node as usize], labels.cost(node));
        labels.narrow[node as usize].unmark();
        // Whether a node is still wanted is hard to predict, so each is written, and then counted.
        visits[count % BATCH] = Visit { node, name: node, cost };
        count += usize::from(label.is_marked() & (cost < end));
    }
    count
}
