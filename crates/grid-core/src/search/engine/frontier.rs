//! The inner loop of a search: it hands out a batch of nodes, and relaxes their moves.

use std::hint::cold_path;

use super::label::{self, MARK, START, WIDE};
use super::tree::{Keep, PathTree};

/// A node that is being expanded, with its unmarked label.
#[derive(Clone, Copy)]
pub struct Visit {
    node: u32,
    label: u32,
}

/// A [`PathTree`] during one batch. What changes with every move is copied here, so that it can
/// stay in registers, until [`finish`](Self::finish) writes it back.
pub struct Frontier<'a> {
    pub tree: &'a mut PathTree,
    /// The node that was handed out last.
    pub from: Visit,
    next: usize,
    listed: usize,
    expanded: usize,
    moves: usize,
    /// How far a node's label may lie below the last one's. The trail serves as the queue only
    /// while its costs rise as in a breadth-first search.
    widest_gap: u32,
    /// The bits to set in every label. Where costs are ignored, they make it a start's.
    forced_bits: u32,
}

impl<'a> Frontier<'a> {
    #[inline(always)]
    pub fn new(tree: &'a mut PathTree) -> Self {
        Self {
            from: Visit { node: 0, label: tree.level.unwrap_or(START) },
            next: tree.trail.next,
            listed: tree.trail.listed,
            expanded: tree.expanded,
            moves: tree.moves,
            widest_gap: if tree.level.is_some() { 2 } else { u32::MAX },
            forced_bits: if tree.keep == Keep::All { START } else { 0 },
            tree,
        }
    }

    /// The next node to expand. After the last, it calls [`finish`](Self::finish).
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let tree = &mut *self.tree;
        while self.next != self.listed && self.next < tree.trail.stop {
            let node = tree.trail.nodes[self.next];
            let slot = &mut tree.labels[node as usize];
            let label = *slot & !MARK;
            if self.from.label.wrapping_sub(label) > self.widest_gap {
                tree.trail.stop = 0;
                break;
            }
            self.next += 1;
            if *slot == label {
                cold_path();
                continue;
            }
            *slot = label;
            if i64::from(label) >= tree.least_label {
                self.from = Visit { node, label };
                self.expanded += 1;
                return Some(node);
            }
        }
        self.finish();
        None
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        let tree = &mut *self.tree;
        (tree.trail.next, tree.trail.listed) = (self.next, self.listed);
        (tree.expanded, tree.moves) = (self.expanded, self.moves);
        tree.level = tree.level.map(|_| self.from.label);
    }

    /// Counts a move as work, and gives the cost that a puzzle has named for it.
    #[inline(always)]
    pub fn price(&mut self, cost: impl TryInto<u64>) -> u64 {
        self.moves += 1;
        cost.try_into().unwrap_or_else(|_| {
            cold_path();
            if self.forced_bits == 0 {
                self.tree.fault = Some("the cost of a move must be from 0 to 2^64 − 1");
            }
            0
        })
    }

    /// Whether the node that was handed out last costs nothing.
    #[inline(always)]
    pub fn is_at_start(&self) -> bool {
        self.from.label == START
    }

    /// Whether a move of this cost surely leads past the limit, or past the best goal.
    #[inline(always)]
    pub fn is_too_far(&self, cost: u64) -> bool {
        label::after(self.from.label, cost) < self.tree.least_label
    }

    /// Takes a move if it gives `to` a better path, and returns whether it does.
    #[inline(always)]
    pub fn relax(&mut self, from: Visit, to: u32, cost: u64) -> bool {
        let (label, tree) = (label::after(from.label, cost), &mut *self.tree);
        if let Some(known) = tree.labels.get_mut(to as usize)
            && label > WIDE.into()
        {
            let label = label as u32 | self.forced_bits;
            if label <= *known {
                if label == *known & !MARK && tree.keeps_ties() {
                    tree.add_tie(from.node, to, label::cost(label).into());
                }
                return false;
            }
            if let Some(slot) = tree.trail.nodes.get_mut(self.listed) {
                (*known, *slot) = (label | MARK, to);
                tree.set_parent(to, from.node);
                self.listed += 1;
                return true;
            }
        }
        self.tree.trail.listed = self.listed;
        let is_better = self.tree.relax(from.node, to, cost);
        self.listed = self.tree.trail.listed;
        is_better
    }
}
