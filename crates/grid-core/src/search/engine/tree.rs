//! What a search has found so far: the tree of best paths from its starts.

use std::iter::successors;

use super::bfs::Bfs;
use super::label::{self, MARK, START, UNREACHED, WIDE};
use super::trail::{BATCH, SPARE, Trail};

/// Every node's number is lower.
pub const NODE_LIMIT: usize = 1 << 31;
const NO_PARENT: u32 = u32::MAX;

/// What a search must find out. The order matters, since the engine compares them.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Keep {
    /// The cost of the cheapest goal.
    #[default]
    Cost,
    /// One path to it.
    OneBest,
    /// The cost of every node that is as cheap, but no path.
    AllCosts,
    /// All the best paths to those.
    AllBest,
    /// Every move, for which each is taken to cost nothing.
    All,
}

/// A move that, when it was found, gave a path as good as the best to its node.
#[derive(Clone, Copy)]
pub struct Tie {
    pub from: u32,
    pub to: u32,
    pub total: u64,
}

/// The best known path to every node.
#[derive(Default)]
pub struct PathTree {
    pub keep: Keep,
    /// Each node's [`label`]. It grows as paths reach higher nodes.
    pub labels: Vec<u32>,
    /// The costs that no label holds. No path is long enough to pass 95 bits.
    pub(super) wide: Vec<u128>,
    /// The node before each, and one spare entry. It is empty until a path is wanted.
    pub parents: Vec<u32>,
    /// For [`Keep::All`], it has every node that was reached, once, and after its parent.
    pub trail: Trail,
    /// While the trail itself is the queue, the label of the node that was expanded last. It is
    /// `None` once the search has turned to a priority queue.
    pub(super) level: Option<u32>,
    /// Where every move is known to cost 1, this stands in for the labels and the trail.
    pub bfs: Bfs,
    /// Paths that cost this much or more are of no interest.
    pub(super) end: u128,
    /// The lowest label of a cost below `end`. It is `i64::MIN` if `end` is too large for a label.
    pub(super) least_label: i64,
    /// The cost of the cheapest goal, if any was reached, and the goals at that cost.
    pub best: Option<u128>,
    pub goals: Vec<u32>,
    pub ties: Vec<Tie>,
    /// More ties than this would pass the memory limit.
    pub most_ties: usize,
    /// How many nodes have been expanded, and how many moves they had.
    pub expanded: usize,
    pub moves: usize,
    /// What the puzzle has done wrong, if anything.
    pub fault: Option<&'static str>,
}

impl PathTree {
    /// Begins a search, in time that goes by the nodes which the last one reached. If it
    /// `counts_steps`, its nodes are cells, every move costs 1, and there is no estimate.
    pub fn restart(&mut self, node_count: usize, starts: &[u32], keep: Keep, counts_steps: bool) {
        let trail = &mut self.trail;
        match trail.keeps {
            0 => self.labels = Vec::new(),
            _ => trail.nodes[..trail.listed].iter().for_each(|&at| self.labels[at as usize] = 0),
        }
        (trail.listed, trail.next, trail.stop) = (0, 0, BATCH);
        trail.keeps = if keep == Keep::All { usize::MAX } else { 1 + node_count / 16 };
        if self.parents.is_empty() && !matches!(keep, Keep::Cost | Keep::AllCosts) {
            self.parents = zeros(node_count + 1, 4);
        }
        (self.keep, self.level, self.best, self.expanded) = (keep, Some(START), None, 0);
        self.end_at(u128::MAX);
        if counts_steps && keep <= Keep::OneBest {
            starts.iter().for_each(|&start| self.set_parent(start, NO_PARENT));
            return self.bfs.restart(node_count, starts);
        }
        if self.labels.is_empty() {
            // With so much room, this is by far the largest array. Then glibc keeps the pages of
            // them all for the next search, where it would have had to fault them in again.
            self.labels = zeros(node_count, 16);
        }
        for &start in starts {
            if self.cost(start).is_none() {
                self.relax(NO_PARENT, start, 0);
            }
        }
    }

    /// Leaves out every path that costs `end` or more.
    pub fn end_at(&mut self, end: u128) {
        let label = label::of(end);
        self.least_label = if label == WIDE { i64::MIN } else { i64::from(label) + 2 };
        self.end = end;
    }

    /// The least cost so far of `node`.
    #[inline]
    pub fn cost(&self, node: u32) -> Option<u128> {
        match *self.labels.get(node as usize)? & !MARK {
            UNREACHED => None,
            WIDE => Some(self.wide[node as usize]),
            label => Some(label::cost(label).into()),
        }
    }

    /// The node before one that has been reached, unless it is a start.
    #[inline]
    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.parents[node as usize]).filter(|&parent| parent != NO_PARENT)
    }

    /// The nodes of a best path, from `node` back to its start.
    pub fn path_back(&self, node: u32) -> impl Iterator<Item = u32> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The cost of a `node` that has had its turn, unless it is too high to be of interest.
    #[inline]
    pub fn final_cost(&self, node: u32) -> Option<u128> {
        self.cost(node).filter(|&cost| cost < self.end)
    }

    /// Whether any final cost is more than `limit`, which is past 32 bits.
    pub fn any_above(&self, limit: u64) -> bool {
        (0..self.wide.len() as u32).any(|node| self.final_cost(node) > Some(limit.into()))
    }

    /// The memory that is taken beside the labels and the parents.
    #[inline]
    pub fn extra_bytes(&self) -> usize {
        let lists = size_of_val(&self.trail.nodes[..]) + 2 * size_of_val(&self.ties[..]);
        lists + size_of_val(&self.wide[..])
    }

    /// Ends paths at `goal`, which has just been reached or is about to be expanded.
    pub fn arrive(&mut self, goal: u32) {
        self.labels[goal as usize] &= !MARK;
        let Some(cost) = self.final_cost(goal) else { return };
        if self.best.replace(cost) != Some(cost) {
            self.goals.clear();
        }
        self.goals.push(goal);
        match self.keep {
            Keep::Cost | Keep::OneBest => self.end_at(cost),
            Keep::AllCosts | Keep::AllBest => self.end_at(cost + 1),
            Keep::All => {}
        }
    }

    /// Takes a move if it gives `to` a better path, and returns whether it does. This handles any
    /// case, and [`Frontier`](super::Frontier) only the usual one.
    #[cold]
    pub(super) fn relax(&mut self, from: u32, to: u32, cost: u64) -> bool {
        let cost = if self.keep == Keep::All { 0 } else { u128::from(cost) };
        let (total, known) = (self.cost(from).unwrap_or(0) + cost, self.cost(to));
        if known == Some(total) && self.keeps_ties() {
            self.add_tie(from, to, total.try_into().unwrap_or(u64::MAX));
        }
        if known.is_some_and(|known| known <= total) {
            return false;
        }
        let index = to as usize;
        if self.labels.len() <= index {
            self.labels.resize(index + SPARE, UNREACHED);
            self.parents.resize(if self.parents.is_empty() { 0 } else { index + SPARE + 1 }, 0);
        }
        if label::of(total) == WIDE {
            self.wide.resize(self.wide.len().max(index + 1), 0);
            self.wide[index] = total;
        }
        self.labels[index] = label::of(total) | MARK;
        self.set_parent(to, from);
        self.trail.push(to);
        if self.trail.listed - self.trail.next > 2 * self.labels.len() {
            // The same nodes improve again and again, so it is time to check the memory.
            self.trail.stop = 0;
        }
        true
    }

    #[inline(always)]
    pub(super) fn set_parent(&mut self, node: u32, parent: u32) {
        if let Some(slot) = self.parents.get_mut(node as usize) {
            *slot = parent;
        }
    }

    #[inline(always)]
    pub(super) fn keeps_ties(&self) -> bool {
        self.keep >= Keep::AllBest
    }

    pub(super) fn add_tie(&mut self, from: u32, to: u32, total: u64) {
        if self.ties.len() < self.most_ties {
            self.ties.push(Tie { from, to, total });
        }
    }
}

/// A small array has `room` for several times its `length`, so that it grows without being copied.
/// A large one is left untouched.
fn zeros(length: usize, room: usize) -> Vec<u32> {
    if length > 1 << 16 {
        return vec![0; length];
    }
    let mut array = Vec::with_capacity(room * length.max(SPARE));
    array.resize(length, 0);
    array
}
